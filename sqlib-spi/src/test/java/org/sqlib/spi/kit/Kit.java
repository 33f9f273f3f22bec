package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.graph.GraphFactory;
import org.junit.jupiter.api.function.Executable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/**
 * The contracts' data, and short ways to run SPARQL on a backend. {@code :} is declared for all.
 */
public final class Kit {
  public static final String NS = "http://example.org/kit/";

  private static final String PREFIXES =
      "PREFIX : <" + NS + "> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>\n";

  private Kit() {}

  public static DatasetGraph data() {
    String numbers =
        IntStream.range(0, 100)
            .mapToObj(n -> ":n" + n + " :value " + n + " .")
            .collect(Collectors.joining("\n"));
    String trig =
        """
        :library :opened 1901 .
        :north { :oslo :name "Oslo" ; :population 700 . :bergen :name "Bergen" . }
        :south { :rome :name "Rome" ; :population 2800 . }
        :east { :riga :name "Riga" . }
        :links { _:a :knows _:b . _:b :knows _:a . }
        :numbers { %s }
        """
            .formatted(numbers);
    return RDFParser.fromString(PREFIXES + trig, Lang.TRIG).toDatasetGraph();
  }

  /** An update that inserts the data, for filling a store through its backend. */
  public static String insertion(DatasetGraph data) {
    return data.stream()
        .map(
            quad -> {
              String triple =
                  NodeFmtLib.strNodesNT(quad.getSubject(), quad.getPredicate(), quad.getObject())
                      + " .";
              return quad.isDefaultGraph()
                  ? triple
                  : "GRAPH " + NodeFmtLib.strNT(quad.getGraph()) + " { " + triple + " }";
            })
        .collect(Collectors.joining("\n", "INSERT DATA {\n", "\n}"));
  }

  public static Graph turtle(String text) {
    return RDFParser.fromString(PREFIXES + text, Lang.TURTLE).toGraph();
  }

  public static RunContext run() {
    return RunContext.within(Duration.ofSeconds(30), new Cancellation());
  }

  /** A run with the protocol's graph parameters, given as names in the kit's namespace. */
  public static RunContext over(List<String> defaultGraphs, List<String> namedGraphs) {
    DatasetDescription dataset = new DatasetDescription();
    defaultGraphs.forEach(name -> dataset.addDefaultGraphURI(NS + name));
    namedGraphs.forEach(name -> dataset.addNamedGraphURI(NS + name));
    return new RunContext(new Cancellation(), run().deadlineNanos(), dataset, Map.of());
  }

  public static BoundQuery query(String text) {
    return BoundQuery.of(PREFIXES + text);
  }

  public static void update(Backend backend, String text) {
    update(backend, text, run());
  }

  public static void update(Backend backend, String text, RunContext run) {
    backend.update(BoundUpdate.of(PREFIXES + text), run);
  }

  public static boolean ask(Backend backend, String text) {
    try (QueryResult result = backend.query(query(text), run())) {
      return ((QueryResult.Truth) result).value();
    }
  }

  public static List<Binding> select(Backend backend, String text) {
    return select(backend, text, run());
  }

  public static List<Binding> select(Backend backend, String text, RunContext run) {
    try (QueryResult result = backend.query(query(text), run)) {
      List<Binding> rows = new ArrayList<>();
      ((QueryResult.Rows) result).rows().forEachRemaining(rows::add);
      return rows;
    }
  }

  /** The lexical form, or the IRI, of {@code ?x} in each row. */
  public static List<String> values(Backend backend, String text, RunContext run) {
    return select(backend, text, run).stream().map(row -> plain(row.get("x"))).toList();
  }

  public static List<String> values(Backend backend, String text) {
    return values(backend, text, run());
  }

  public static Graph construct(Backend backend, String text) {
    try (QueryResult result = backend.query(query(text), run())) {
      Graph graph = GraphFactory.createDefaultGraph();
      ((QueryResult.Quads) result)
          .quads()
          .forEachRemaining(
              quad -> {
                assertThat(quad.isDefaultGraph()).as("%s is in the default graph", quad).isTrue();
                graph.add(quad.asTriple());
              });
      return graph;
    }
  }

  /** Asserts that the work fails with this code, and returns the error. */
  public static SqlibException assertFails(ErrorCode code, Executable work) {
    SqlibException error = assertThrows(SqlibException.class, work);
    assertThat(error.code()).as(error.detail()).isEqualTo(code);
    return error;
  }

  private static String plain(Node term) {
    return term.isLiteral() ? term.getLiteralLexicalForm() : term.getURI();
  }
}
