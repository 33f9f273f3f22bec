package org.sqlib.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.rowset.RowSetReaderRegistry;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.sqlib.bench.Request.Figures;
import org.sqlib.json.Json;
import org.sqlib.results.ResultFormat;

/** One line of the report: a request to sqlib, and the same question put to Fuseki. */
record Comparison(String name, Request sqlib, Request fuseki, int connections) {
  static final String HEADER =
      """
      | Work | sqlib /s | Fuseki /s | Ratio | Median ms | p99 ms | CPU ms |
      |---|--:|--:|--:|--:|--:|--:|""";

  private static final int WARM_UP_TURN = 3;
  private static final double SETTLED = 0.1;
  private static final int MANY = 16;
  private static final int FEW = 2;
  private static final String JSON = ResultFormat.JSON.mediaType();

  static List<Comparison> all(Setup setup) {
    List<Comparison> all = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      if (workload != Workload.SCAN && workload != Workload.DUMP) {
        String accept = workload.givesGraph() ? ResultFormat.TURTLE.mediaType() : JSON;
        int connections = workload.takesPerson() ? MANY : FEW;
        all.add(
            new Comparison(
                "tool-" + workload.toolName(),
                setup.tool(workload, accept),
                setup.direct(workload, accept),
                connections));
      }
    }
    for (Workload workload : List.of(Workload.LOOKUP, Workload.JOIN)) {
      Request direct = setup.direct(workload, JSON);
      all.add(
          new Comparison(
              "execute-" + workload.toolName(), setup.execute(workload, false), direct, MANY));
      all.add(new Comparison("mcp-" + workload.toolName(), setup.mcp(workload), direct, MANY));
    }
    for (ResultFormat format : ResultFormat.values()) {
      Workload workload = format.isForGraphs() ? Workload.DUMP : Workload.SCAN;
      // Fuseki has no NDJSON, so that is set against its JSON.
      String nearest = format == ResultFormat.NDJSON ? JSON : format.mediaType();
      if (format != ResultFormat.SPREADSHEET) {
        all.add(
            new Comparison(
                "100k-" + format.shortName(),
                setup.tool(workload, format.mediaType()),
                setup.direct(workload, nearest),
                1));
      }
    }
    all.add(
        new Comparison(
            "remote-lookup",
            setup.execute(Workload.LOOKUP, true),
            setup.direct(Workload.LOOKUP, JSON),
            1));
    all.add(
        new Comparison(
            "remote-100k",
            setup.execute(Workload.SCAN, true),
            setup.direct(Workload.SCAN, JSON),
            1));
    return all;
  }

  void checkSameAnswer(int people) {
    int number = 4242;
    Lang format = RDFLanguages.contentTypeToLang(fuseki.api().headers().get("Accept"));
    List<String> expected = rows(fuseki.send(number), format);
    assertThat(expected).as(name).isNotEmpty();
    String answer = sqlib.send(number);
    if (name.startsWith("mcp")) {
      var result = Json.parse(answer).get("result");
      assertThat(result.at("/structuredContent/rows").size()).as(answer).isEqualTo(expected.size());
    } else if (name.endsWith("ndjson")) {
      assertThat(answer).hasLineCount(expected.size());
    } else if (name.contains("100k") && people > expected.size()) {
      // A LIMIT without an order lets each server choose its own rows.
      assertThat(rows(answer, format).size()).as(name).isEqualTo(expected.size());
    } else {
      assertThat(rows(answer, format).equals(expected)).as("%s gives the same rows", name).isTrue();
    }
  }

  private static List<String> rows(String answer, Lang format) {
    if (!RowSetReaderRegistry.isRegistered(format)) {
      return RDFParser.fromString(answer, format).checking(false).toGraph().stream()
          .map(Object::toString)
          .sorted()
          .toList();
    }
    var text = new ByteArrayInputStream(answer.getBytes(UTF_8));
    RowSet rows = RowSet.adapt(ResultsReader.create().lang(format).read(text));
    var variables = rows.getResultVars();
    return rows.stream()
        .map(row -> variables.stream().map(row::get).toList().toString())
        .sorted()
        .toList();
  }

  void warmUp(int mostSeconds, Setup setup) throws IOException {
    warmUp(sqlib, setup.sqlibPid(), mostSeconds);
    warmUp(fuseki, setup.fusekiPid(), mostSeconds);
  }

  /** On two cores the optimising compiler can need most of a minute to catch up. */
  private void warmUp(Request request, long pid, int mostSeconds) throws IOException {
    double compiled = Peer.compilerSeconds(pid);
    for (int spent = 0; spent < mostSeconds; spent += WARM_UP_TURN) {
      turn(request, WARM_UP_TURN);
      double before = compiled;
      compiled = Peer.compilerSeconds(pid);
      if (compiled - before < SETTLED * WARM_UP_TURN && spent > 0) {
        return;
      }
    }
  }

  /** Takes turns between the two, and reports the median round of each. */
  String measure(int rounds, int seconds, Setup setup) throws IOException {
    double ourCpu = 0;
    double theirCpu = 0;
    List<Figures> ours = new ArrayList<>();
    List<Figures> theirs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      ourCpu -= cpuMillis(setup.sqlibPid());
      ours.add(turn(sqlib, seconds));
      ourCpu += cpuMillis(setup.sqlibPid());
      theirCpu -= cpuMillis(setup.fusekiPid());
      theirs.add(turn(fuseki, seconds));
      theirCpu += cpuMillis(setup.fusekiPid());
    }
    return "| %s | %,.1f | %,.1f | %.2f | %.2f / %.2f | %.1f / %.1f | %.3f / %.3f |"
        .formatted(
            name,
            median(ours, Figures::rate),
            median(theirs, Figures::rate),
            median(ours, Figures::rate) / median(theirs, Figures::rate),
            median(ours, Figures::median),
            median(theirs, Figures::median),
            median(ours, Figures::p99),
            median(theirs, Figures::p99),
            ourCpu / ours.stream().mapToInt(Figures::requests).sum(),
            theirCpu / theirs.stream().mapToInt(Figures::requests).sum());
  }

  private static long cpuMillis(long pid) {
    return ProcessHandle.of(pid).orElseThrow().info().totalCpuDuration().orElseThrow().toMillis();
  }

  /** wrk drops the requests that are under way when it stops, which skews a run of few of them. */
  private Figures turn(Request request, int seconds) throws IOException {
    return name.contains("100k") ? request.repeat(seconds) : request.load(connections, seconds);
  }

  private static double median(List<Figures> rounds, ToDoubleFunction<Figures> figure) {
    double[] sorted = rounds.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
