package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Triple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.analysis.SparqlTranslation;
import org.sqlib.srl.engine.Derivation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleLimits;
import org.sqlib.srl.engine.RuleStatistics;
import org.sqlib.srl.syntax.SrlParser;

class EvaluationTest {
  private static final String CLOSURE =
      "RULE { ?x :path ?y } WHERE { ?x :edge ?y } RULE { ?x :path ?z } WHERE { ?x :path ?y . ?y :edge ?z }";

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 -1 -2 * 2                                   => 2
          -(1) / +4                                             => -0.25
          1/0 = 1 || 2 IN (1, 2) && !(3 NOT IN (3))             => true
          IF(1 <= 1.0 && 2 >= 1 && 2 > 1, "a", 1/0)             => "a"
          CONCAT(UCASE("a"), LCASE("B"), SUBSTR("xcd", 2, 1))   => "Abc"
          REPLACE("aAb", "a", "-", "i")                         => "--b"
          REGEX("Ab", "^a", "i") && CONTAINS("ab", "b")         => true
          STRSTARTS("ab", "a") && STRENDS("ab", "b")            => true
          CONCAT(STRBEFORE("a-b", "-"), STRAFTER("c-d", "-"))   => "ad"
          STRLANGDIR("a", LANG("b"@ar), LANGDIR("c"@he--rtl))   => "a"@ar--rtl
          hasLANG("a"@en) && !hasLANGDIR("a"@en)                => true
          LANGMATCHES(LANG(STRLANG("a", "en-GB")), "en")        => true
          STRDT("01", DATATYPE(1))                              => 01
          xsd:integer("12") + STRLEN(ENCODE_FOR_URI(" "))       => 15
          ABS(-1) + CEIL(1.5) + FLOOR(1.5) + ROUND(2.5)         => 7.0
          IRI(CONCAT(STR(:a), "b"))                             => :ab
          OBJECT(<<( :a a <<( :b :c 1 )>> )>>)                  => <<( :b :c 1 )>>
          TRIPLE(SUBJECT(<<(:a :b 1)>>), PREDICATE(<<(:c :d 1)>>), 2) => <<( :a :d 2 )>>
          sameTerm(BNODE("a"), BNODE("a")) && BNODE() != BNODE() => true
          NOW() = NOW() && UUID() != UUID() && isLITERAL(STRUUID()) => true
          isNUMERIC(1) && isBLANK(BNODE()) && isURI(URI("urn:a")) => true
          """)
  void expressionsMeanWhatTheyDoInSparql(String expression, String value) {
    assertInfers(
        "RULE { :s :p ?v } WHERE { SET(?v := " + expression + ") }", "", ":s :p " + value + " .");
  }

  @Test
  void thePartsOfATime() {
    assertInfers(
        """
        RULE { :s :p (?y ?m ?d ?h ?i ?s ?o ?z) } WHERE { :s :t ?t
          SET(?y := YEAR(?t)) SET(?m := MONTH(?t)) SET(?d := DAY(?t)) SET(?h := HOURS(?t))
          SET(?i := MINUTES(?t)) SET(?s := SECONDS(?t) + 0) SET(?o := STR(TIMEZONE(?t))) SET(?z := TZ(?t)) }
        """,
        ":s :t '2020-11-12T13:14:15+01:00'^^xsd:dateTime .",
        ":s :p (2020 11 12 13 14 15.0 'PT1H' '+01:00') .");
  }

  @Test
  void newBlankNodesAreMadeForEachSolution() {
    String data = ":a :p 1, 2 .";
    assertInfers("RULE { ?s :q [] } WHERE { ?s :p [] }", data, ":a :q [], [] .");
    assertInfers(
        "RULE { ?b :q ?c } WHERE { ?s :p ?o SET(?b := BNODE('x')) SET(?c := BNODE('x')) }",
        data,
        "_:a :q _:a . _:b :q _:b .");
  }

  @Test
  void whatIsNotRdfIsLeftOutAndCounted() {
    Inferences inferred =
        Srl.infer(
            Srl.program(
                "RULE { ?o :of ?s . ?s :q <<( ?o :of ?s )>> } WHERE { ?s :p ?o FILTER(?o != 1 || 1/0) }"),
            Srl.graph(":a :p 1, 2, :b ."));

    Srl.assertIsomorphic(
        Srl.graph(inferred.triples()), Srl.graph(":b :of :a . :a :q <<( :b :of :a )>> ."), "");
    RuleStatistics statistics = inferred.statistics().get(0);
    assertThat(List.of(statistics.derived(), statistics.illegal(), statistics.errors()))
        .containsExactly(2L, 2L, 1L);
  }

  @Test
  void aProofLeadsBackToTheData() {
    Program program =
        Srl.program(
            CLOSURE
                + " RULE { ?x :reaches ?n } WHERE { GROUP BY ?x { ?x :path ?y } [?n := COUNT(*)] }");
    Inferences inferred = Srl.infer(program, chain(2));
    Function<String, Triple> triple = text -> SrlParser.parseTriple(text, program.prefixes());
    Triple step = triple.apply(":n0 :path :n1");
    Triple both = triple.apply(":n0 :path :n2");
    Triple count = triple.apply(":n0 :reaches 2");

    assertThat(inferred.proof(count, 10))
        .containsExactly(
            new Derivation(count, 2, List.of(step, both)),
            new Derivation(step, 0, List.of(triple.apply(":n0 :edge :n1"))),
            new Derivation(both, 1, List.of(step, triple.apply(":n1 :edge :n2"))));
    assertThat(inferred.explain(triple.apply(":n2 :path :n0"))).isEmpty();
  }

  @Test
  void termsOfAnyLengthAndLettersAreWrittenWhole() throws IOException {
    String objects = "'é😀\\n\\\"', '" + "long ".repeat(30_000) + "'@en, <http://example/é>, [] .";

    Srl.assertIsomorphic(
        Srl.inferAndWrite(
            Srl.program("RULE { ?s :q ?o } WHERE { ?s :p ?o }"), Srl.graph(":a :p " + objects)),
        Srl.graph(":a :q " + objects),
        "a copy");
  }

  @Test
  void aLongChainRunsToItsFixpoint() {
    assertThat(Srl.infer(Srl.program(CLOSURE), chain(600)).size()).isEqualTo(600 * 601 / 2);
  }

  @Test
  void inARingOfRulesOnlyTheNextOneIsWoken() {
    int size = 5000;
    String ring =
        IntStream.range(0, size)
            .mapToObj(n -> "RULE { ?x a :C%d } WHERE { ?x a :C%d }\n".formatted(n, (n + 1) % size))
            .collect(Collectors.joining());

    Inferences inferred = Srl.infer(Srl.program(ring), Srl.graph(":x a :C0 ."));

    assertThat(inferred.size()).isEqualTo(size - 1);
    assertThat(inferred.statistics()).allMatch(rule -> rule.firings() <= 2);
  }

  @Test
  void aLimitEndsInAnErrorAndNeverInPartOfTheGraph() {
    Program program = Srl.program(CLOSURE);
    int inferred = 200 * 201 / 2;

    assertThat(
            Srl.infer(program, chain(200), new RuleLimits(inferred, 1 << 24), new Cancellation())
                .size())
        .isEqualTo(inferred);
    assertThatThrownBy(
            () ->
                Srl.infer(
                    program, chain(200), new RuleLimits(inferred - 1, 1 << 24), new Cancellation()))
        .hasMessageContaining("more than 20099 triples");
    assertThatThrownBy(
            () ->
                Srl.infer(
                    program,
                    chain(400),
                    new RuleLimits(Long.MAX_VALUE, 1 << 20),
                    new Cancellation()))
        .hasMessageContaining("more than 1 MB");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ?a ?p ?b . ?c ?p ?d . ?e ?p ?f . ?g ?p ?h . ?i ?p ?j . ?k ?p ?l GROUP { } [ ?n := COUNT(*) ] SET(?m := 1) FILTER(false)
          FILTER(REGEX("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", "(.*a){40}$"))
          """)
  void workThatDerivesNothingStillStopsWhenCancelled(String body) {
    Program program = Srl.program("RULE {} WHERE { " + body + " }");
    Graph base = chain(200);
    Cancellation cancellation = new Cancellation();
    SqlibException reason = new SqlibException(ErrorCode.DEADLINE_EXCEEDED, "Too late.");
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS)
        .execute(() -> cancellation.cancel(reason));

    assertThatThrownBy(() -> Srl.infer(program, base, Srl.LIMITS, cancellation)).isSameAs(reason);
  }

  @Test
  void anInterruptedRunSaysSo() {
    Program program =
        Srl.program(
            "RULE {} WHERE { ?a ?p ?b . ?c ?p ?d . ?e ?p ?f . ?g ?p ?h FILTER(:none IN (?a, ?c, ?e, ?g)) }");
    Graph base = chain(200);
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Srl.infer(program, base, Srl.LIMITS, new Cancellation()))
          .isInstanceOfSatisfying(
              SqlibException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void runsShareTheirMemoryAndGiveItBack() {
    RuleLimits limits = new RuleLimits(Long.MAX_VALUE, 1 << 26, new Semaphore(1));

    assertThatThrownBy(
            () -> Srl.infer(Srl.program(CLOSURE), chain(600), limits, new Cancellation()))
        .hasMessageContaining("Other runs");
    assertThat(limits.sharedMegabytes().availablePermits()).isOne();
  }

  @Test
  void aTraceHoldsALargeGroupOnceHoweverManyTriplesRestOnIt() {
    Program program =
        Srl.program(
            "RULE { ?x :of ?n } WHERE { ?x :edge [] GROUP { [] :edge [] } [?n := COUNT(*)] }");

    Inferences inferred =
        Srl.infer(program, chain(10_000), new RuleLimits(10_000, 1 << 24), new Cancellation());

    assertThat(inferred.explain(program.triple(":n7 :of 10000")).orElseThrow().premises())
        .hasSize(10_001);
  }

  @Test
  void theLongestBodyThatIsAllowedRuns() {
    String path = ":edge" + "/:edge".repeat(499);
    assertThat(
            Srl.infer(Srl.program("RULE { ?x :far ?y } WHERE { ?x " + path + " ?y }"), chain(501))
                .size())
        .isEqualTo(2);
  }

  private static Graph chain(int edges) {
    return Srl.graph(
        IntStream.range(0, edges)
            .mapToObj(n -> ":n%d :edge :n%d .".formatted(n, n + 1))
            .collect(Collectors.joining("\n")));
  }

  /** Also in the form that {@code srl_compile} gives, which must at least be SPARQL. */
  private static void assertInfers(String rules, String data, String expected) {
    Program program = Srl.program(rules);
    Srl.assertIsomorphic(
        Srl.graph(Srl.infer(program, Srl.graph(data)).triples()), Srl.graph(expected), rules);
    String update =
        SparqlTranslation.of(
            program.rules().get(0), program.prefixes(), SparqlTranslation.Form.INSERT);
    assertThat(BoundUpdate.of(update).parsed().getOperations()).hasSize(1);
  }
}
