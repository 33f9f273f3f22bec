package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.stream.Collectors;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.util.IsoMatcher;
import org.sqlib.spi.Cancellation;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.engine.Evaluation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleLimits;

/** Short ways to write rules and graphs in tests. */
final class Srl {
  static final String PREFIXES =
      "PREFIX : <http://example/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>"
          + " PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>\n";
  static final RuleLimits LIMITS = new RuleLimits(1_000_000, 1L << 29);

  private Srl() {}

  static Program program(String rules) {
    return Analysis.of(PREFIXES + rules).program();
  }

  static Graph emptyGraph() {
    return GraphMemFactory.createDefaultGraphSameTerm();
  }

  static Graph graph(String turtle) {
    Graph graph = emptyGraph();
    RDFParser.fromString(PREFIXES + turtle, Lang.TURTLE).checking(false).parse(graph);
    return graph;
  }

  static Graph graph(Collection<Triple> triples) {
    Graph graph = emptyGraph();
    triples.forEach(graph::add);
    return graph;
  }

  static Inferences infer(
      Program program, Graph base, RuleLimits limits, Cancellation cancellation) {
    return Evaluation.infer(
        program,
        sink -> base.stream().forEach(sink::triple),
        limits,
        cancellation,
        Evaluation.Detail.DERIVATIONS);
  }

  static Inferences infer(Program program, Graph base) {
    return infer(program, base, LIMITS, new Cancellation());
  }

  /** As the command line runs: with no derivations, and written out as N-Triples. */
  static Graph inferAndWrite(Program program, Graph base) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Evaluation.infer(
            program,
            sink -> base.stream().forEach(sink::triple),
            LIMITS,
            new Cancellation(),
            Evaluation.Detail.TRIPLES)
        .writeNTriples(text);
    Graph graph = emptyGraph();
    RDFParser.fromString(text.toString(StandardCharsets.UTF_8), Lang.NTRIPLES)
        .checking(false)
        .parse(graph);
    return graph;
  }

  static void assertIsomorphic(Graph actual, Graph expected, String context) {
    assertThat(
            actual.size() == expected.size()
                && (actual.isIsomorphicWith(expected) || IsoMatcher.isomorphic(actual, expected)))
        .withFailMessage(
            () -> context + "\nexpected:\n" + lines(expected) + "\nbut was:\n" + lines(actual))
        .isTrue();
  }

  static String lines(Graph graph) {
    return graph.stream().map(NodeFmtLib::strNT).sorted().collect(Collectors.joining("\n"));
  }
}
