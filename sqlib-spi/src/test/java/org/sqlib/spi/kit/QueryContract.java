package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.QueryResult;

/**
 * What every backend must do. To skip a case, override it as a {@code @Disabled} test, with why.
 */
public interface QueryContract extends CancellationContract, DatasetContract {
  @Test
  default void selectKeepsOrderAndLeavesUnboundCellsEmpty() throws Exception {
    String text =
        """
        SELECT ?population ?name {
          GRAPH :north { ?city :name ?name OPTIONAL { ?city :population ?population } }
        } ORDER BY ?name
        """;
    try (Backend backend = open(Kit.data());
        QueryResult result = backend.query(Kit.query(text), Kit.run())) {
      var rows = (QueryResult.Rows) result;
      assertThat(Var.varNames(rows.variables())).containsExactly("population", "name");
      Binding bergen = rows.rows().next();
      assertThat(bergen.get("name")).isEqualTo(NodeFactory.createLiteralString("Bergen"));
      assertThat(bergen.contains("population")).isFalse();
      assertThat(rows.rows().next().get("population"))
          .isEqualTo(NodeFactory.createLiteralDT("700", XSDDatatype.XSDinteger));
      assertThat(rows.rows().hasNext()).isFalse();
      assertThat(rows.rows().hasNext()).isFalse();
    }
  }

  @Test
  default void anEmptyResultStillNamesItsVariables() throws Exception {
    try (Backend backend = open(Kit.data());
        QueryResult result = backend.query(Kit.query("SELECT ?s { ?s :no ?o }"), Kit.run())) {
      assertThat(((QueryResult.Rows) result).variables()).containsExactly(Var.alloc("s"));
      assertThat(((QueryResult.Rows) result).rows()).isExhausted();
    }
  }

  @Test
  default void readsTheDefaultGraph() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.values(backend, "SELECT ?x { :library :opened ?x }")).containsExactly("1901");
    }
  }

  @Test
  default void termsComeBackAsTheyWereStored() throws Exception {
    List<Node> terms =
        List.of(
            iri("a?b=c&d#e"),
            NodeFactory.createLiteralString(""),
            NodeFactory.createLiteralString("quote \" slash \\ tab \t line \n <&> + %41"),
            NodeFactory.createLiteralString("Tromsø 東京 😀"),
            NodeFactory.createLiteralLang("colour", "en-GB"),
            NodeFactory.createLiteralDT("-42", XSDDatatype.XSDinteger),
            NodeFactory.createLiteralDT("2024-02-29", XSDDatatype.XSDdate),
            NodeFactory.createLiteralDT(
                "3 kg", TypeMapper.getInstance().getSafeTypeByName(Kit.NS + "mass")));
    DatasetGraph data = Kit.data();
    terms.forEach(term -> data.add(iri("terms"), iri("s"), iri("p"), term));
    try (Backend backend = open(data)) {
      String pattern = " { GRAPH :terms { :s :p ?x } }";
      assertThat(Kit.select(backend, "SELECT ?x" + pattern).stream().map(row -> row.get("x")))
          .containsExactlyInAnyOrderElementsOf(terms);
      Graph graph = Kit.construct(backend, "CONSTRUCT { :s :p ?x }" + pattern);
      assertThat(graph.stream().map(triple -> triple.getObject()))
          .containsExactlyInAnyOrderElementsOf(terms);
    }
  }

  @Test
  default void textInAQueryArrivesIntact() throws Exception {
    String text = "Tromsø 東京 a+b&c=d %41";
    DatasetGraph data = Kit.data();
    data.add(iri("terms"), iri("s"), iri("p"), NodeFactory.createLiteralString(text));
    try (Backend backend = open(data)) {
      assertThat(Kit.values(backend, "SELECT ?x { GRAPH :terms { ?x :p '" + text + "' } }"))
          .containsExactly(Kit.NS + "s");
    }
  }

  @Test
  default void aBooleanIsTrueOrFalse() throws Exception {
    DatasetGraph data = Kit.data();
    Node truth = NodeFactory.createLiteralDT("true", XSDDatatype.XSDboolean);
    data.add(iri("terms"), iri("s"), iri("p"), truth);
    try (Backend backend = open(data)) {
      Node found = Kit.select(backend, "SELECT ?x { GRAPH :terms { :s :p ?x } }").get(0).get("x");
      assertThat(found.sameValueAs(truth)).as("%s is true", found).isTrue();
    }
  }

  @Test
  default void blankNodesKeepTheirIdentityWithinAResult() throws Exception {
    try (Backend backend = open(Kit.data())) {
      List<Binding> rows = Kit.select(backend, "SELECT ?a ?b { GRAPH :links { ?a :knows ?b } }");
      assertThat(rows).hasSize(2);
      assertThat(rows.get(0).get("a"))
          .matches(Node::isBlank)
          .isEqualTo(rows.get(1).get("b"))
          .isNotEqualTo(rows.get(0).get("b"));
    }
  }

  @Test
  default void askAnswersBothWays() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.ask(backend, "ASK { GRAPH :north { :oslo ?p ?o } }")).isTrue();
      assertThat(Kit.ask(backend, "ASK { GRAPH :north { :rome ?p ?o } }")).isFalse();
    }
  }

  @Test
  default void constructBuildsAGraph() throws Exception {
    try (Backend backend = open(Kit.data())) {
      Graph links =
          Kit.construct(backend, "CONSTRUCT { ?a :met ?b } { GRAPH :links { ?a ?p ?b } }");
      assertThat(links.isIsomorphicWith(Kit.turtle("_:x :met _:y . _:y :met _:x ."))).isTrue();
      assertThat(Kit.construct(backend, "CONSTRUCT { ?s :p ?o } { ?s :no ?o }").size()).isZero();
    }
  }

  @Test
  default void describeGivesAResourcesTriples() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.construct(backend, "DESCRIBE :riga FROM :east").stream())
          .containsAll(Kit.turtle(":riga :name 'Riga' .").stream().toList());
    }
  }

  @Test
  default void takesALongQuery() throws Exception {
    String absent =
        IntStream.range(0, 500)
            .mapToObj(n -> "<" + Kit.NS + "absent/" + n + ">")
            .collect(Collectors.joining(" "));
    String text = "SELECT ?x { VALUES ?c { :rome " + absent + " } GRAPH :south { ?c :name ?x } }";
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.values(backend, text)).containsExactly("Rome");
    }
  }

  @Test
  default void streamsEveryRowOfALargeResult() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.select(backend, "SELECT ?x ?y { GRAPH :numbers { ?a ?p ?x . ?b ?q ?y } }"))
          .hasSize(10_000);
    }
  }

  @Test
  default void closingAResultEarlyReleasesWhatItHeld() throws Exception {
    String text = "SELECT * { GRAPH :numbers { ?a ?p ?x . ?b ?q ?y } } LIMIT 500";
    try (Backend backend = open(Kit.data())) {
      for (int time = 0; time < 20; time++) {
        try (QueryResult result = backend.query(Kit.query(text), Kit.run())) {
          assertThat(((QueryResult.Rows) result).rows().next().size()).isEqualTo(6);
        }
      }
      assertThat(Kit.ask(backend, "ASK { :library ?p ?o }")).isTrue();
    }
  }

  @Test
  default void concurrentCallersEachGetTheirOwnAnswer() throws Exception {
    ExecutorService callers = Executors.newFixedThreadPool(8);
    try (Backend backend = open(Kit.data())) {
      List<Callable<List<String>>> calls =
          IntStream.range(0, 64)
              .mapToObj(n -> "SELECT ?x { GRAPH :numbers { :n" + n + " :value ?x } }")
              .<Callable<List<String>>>map(text -> () -> Kit.values(backend, text))
              .toList();
      var answers = callers.invokeAll(calls);
      for (int n = 0; n < answers.size(); n++) {
        assertThat(answers.get(n).get()).containsExactly(String.valueOf(n));
      }
    } finally {
      callers.shutdownNow();
    }
  }

  @Test
  default void isHealthy() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThatCode(() -> backend.checkHealth(Kit.run())).doesNotThrowAnyException();
    }
  }

  private static Node iri(String name) {
    return NodeFactory.createURI(Kit.NS + name);
  }
}
