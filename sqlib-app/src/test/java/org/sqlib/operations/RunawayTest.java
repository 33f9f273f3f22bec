package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;

/** Work that would never end, or never fit. */
class RunawayTest extends UnderPressure {
  private static final String SORT = "SELECT * { " + CROSS_PRODUCT + " } ORDER BY ?l ?i";

  @Test
  void aCrossProduct() {
    query("SELECT (SUM(?c + ?f + ?i + ?l) AS ?n) { " + CROSS_PRODUCT + " }").problem(504);
  }

  @Test
  void aHugeSort() {
    assertStopped(query(SORT));
  }

  @Test
  void aHugeSortOfWideRows() {
    String wide = "BIND(CONCAT(STR(?l), '" + "x".repeat(2000) + "') AS ?text)";
    assertStopped(query("SELECT * { " + CROSS_PRODUCT + " " + wide + " } ORDER BY ?text"));
  }

  @Test
  void eightHugeSortsAtOnce() {
    assertAllStopped(8, () -> query(SORT));
  }

  @Test
  void aHugeGroupConcat() {
    String wide = "'" + "x".repeat(100_000) + "'";
    assertStopped(query("SELECT (GROUP_CONCAT(" + wide + ") AS ?all) { " + CROSS_PRODUCT + " }"));
  }

  @Test
  void aCatastrophicRegularExpression() {
    assertStopped(
        query(
            "ASK { ?s ?p ?o FILTER REGEX(CONCAT('"
                + "a".repeat(60)
                + "', STR(?o)), '^(.*a){30}$') }"));
  }

  @Test
  void aRunawayRuleSet() {
    String rule =
        "RULE { ?a ?b ?c } WHERE { ?a <urn:x:is> ?x . ?b <urn:x:is> ?y . ?c <urn:x:is> ?z }";
    assertStopped(api.post("/srl/run", Map.of("srl", rule + " DATA { " + NUMBERS + " }")));
  }

  @Test
  void dozensOfEndlessRuleSetsAtOnce() {
    String rule = "RULE { ?a a ?d } WHERE { " + CROSS_PRODUCT + " FILTER(?c + ?f + ?i + ?l < 0) }";
    Object body = Map.of("srl", rule + " DATA { " + NUMBERS + " }");
    assertAllStopped(30, () -> api.post("/srl/run", body));
  }

  @Test
  void dozensOfEndlessUpdatesAtOnce() {
    String update =
        "INSERT { <urn:x:all> <urn:x:are> ?n } WHERE { SELECT (SUM(?c + ?f + ?i + ?l) AS ?n) { "
            + CROSS_PRODUCT
            + " } }";
    Object body = Map.of("backendId", backend, "update", update);
    assertAllStopped(30, () -> api.post("/patches/preview", body));
  }

  @Test
  void aHugeResultHeldByAGroup() {
    String wide = "BIND(CONCAT(STR(?l), '" + "x".repeat(4000) + "') AS ?text)";
    Object step =
        Map.of(
            "key",
            "all",
            "backendId",
            backend,
            "targetId",
            api.query(library, "all", "SELECT * { " + CROSS_PRODUCT + " " + wide + " }"));
    Object next =
        Map.of(
            "key",
            "next",
            "backendId",
            backend,
            "targetId",
            api.query(library, "next", "ASK { VALUES ?l { UNDEF } ?s ?p ?l }"));
    Object content =
        Map.of(
            "nodes",
            List.of(step, next),
            "edges",
            List.of(Map.of("from", "all", "to", "next")),
            "output",
            "next");
    String group = api.member("/query-groups", library, "group");
    api.post("/query-groups/" + group + "/versions", Map.of("queryGroupVersion", content))
        .expect(201);
    assertStopped(api.post("/execute", Map.of("targetId", group)));
  }

  private static void assertAllStopped(int callers, Supplier<Api.Reply> call) {
    var calls = Stream.generate(() -> Callers.inBackground(call)).limit(callers).toList();
    calls.stream().map(CompletableFuture::join).forEach(RunawayTest::assertStopped);
  }

  /** On a busy machine, the deadline may come before the heap is full. */
  private static void assertStopped(Api.Reply reply) {
    assertThat(reply.status()).as(reply.text()).isIn(413, 504);
    System.out.println(reply.text());
  }
}
