package org.sqlib.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.jena.query.QueryType;
import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.QueryFile;
import org.sqlib.plugins.Plugins;
import org.sqlib.results.ResultFormat;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "query",
    description = "Run a query on files or an endpoint, with no server or database.",
    footer = {
      "%nExample:",
      "  sqlib query by-country.rq --data cities.ttl --arg 'country=\"France\"'"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QueryCommand implements Callable<Integer> {
  private static final String TABLE = "table";

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE.rq", description = "The query; - is standard input.")
  String file;

  @ArgGroup(multiplicity = "1")
  QuerySource source;

  @Option(
      names = "--arg",
      paramLabel = "var=term",
      description = "A value for a slot's variable, written as in SPARQL. Repeat it for more rows.")
  List<String> terms = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "name=n", description = "A value for LIMIT 000name.")
  Map<String, Long> limits = new LinkedHashMap<>();

  @Option(names = "--offset", paramLabel = "name=n", description = "A value for OFFSET 000name.")
  Map<String, Long> offsets = new LinkedHashMap<>();

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "table, json, xml, csv, tsv or ndjson; for graphs ttl, nt, nq, trig, jsonld or rdf."
              + " Default: table on a terminal, else json; for graphs ttl.")
  @Nullable String format;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stop the query after this long. Default: ${DEFAULT-VALUE}.")
  int timeoutSeconds = 3600;

  @Override
  public Integer call() throws IOException {
    checkUsage();
    SparqlTemplate template = template();
    if (template.isUpdate()) {
      throw Inputs.at(file, SqlibException.invalid("This is an update. Name a query that reads."));
    }
    BoundQuery query =
        template.bindQuery(new Arguments(TermOptions.tables(template, terms), limits, offsets));
    ResultFormat chosen = chosenFormat(query.type());
    try (Plugins plugins = Plugins.load(Main.home().resolve("plugins"));
        Backend backend = source.open(plugins);
        QueryResult result = backend.query(query, deadline());
        OutputStream out = Output.standard()) {
      if (chosen == null) {
        new TextTable(template.prefixes()).write(result, out);
      } else {
        chosen.write(result, template.prefixes(), out);
      }
    }
    return 0;
  }

  private void checkUsage() {
    List<String> names = new ArrayList<>(source.files());
    names.add(file);
    if (Collections.frequency(names, Inputs.STANDARD) > 1) {
      throw usage("Standard input can be read only once.");
    }
    if (terms.stream().anyMatch(term -> term.indexOf('=') < 1)) {
      throw usage("Write --arg as var=term, such as --arg 'name=\"Paris\"'.");
    }
    if (timeoutSeconds < 1) {
      throw usage("--timeout must be at least 1.");
    }
  }

  private SparqlTemplate template() throws IOException {
    QueryFile query = Inputs.readQuery(file);
    try {
      return query.template();
    } catch (SqlibException e) {
      throw Inputs.at(file, e);
    }
  }

  /** Null for the aligned table. */
  private @Nullable ResultFormat chosenFormat(QueryType type) {
    boolean graph = type == QueryType.CONSTRUCT || type == QueryType.DESCRIBE;
    if (!graph && (format == null ? Output.isTerminal() : format.equals(TABLE))) {
      return null;
    }
    if (format == null || format.contains("/")) {
      return ResultFormat.negotiate(format, graph);
    }
    List<String> names =
        Arrays.stream(ResultFormat.values())
            .filter(each -> each.isForGraphs() == graph)
            .map(ResultFormat::shortName)
            .toList();
    return ResultFormat.named(format)
        .filter(named -> named.isForGraphs() == graph)
        .orElseThrow(
            () -> usage("For this query, --format is one of " + String.join(", ", names) + "."));
  }

  private RunContext deadline() {
    Cancellation cancellation = new Cancellation();
    String detail = "The query ran for longer than " + timeoutSeconds + " s. Raise --timeout.";
    CompletableFuture.delayedExecutor(timeoutSeconds, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> cancellation.cancel(new SqlibException(ErrorCode.DEADLINE_EXCEEDED, detail)));
    return RunContext.within(Duration.ofSeconds(timeoutSeconds), cancellation);
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
