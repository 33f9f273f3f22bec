package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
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
    assertThat(query(SORT).problem(413)).contains("memory");
  }

  @Test
  void aHugeSortOfWideRows() {
    String wide = "BIND(CONCAT(STR(?l), '" + "x".repeat(2000) + "') AS ?text)";
    assertThat(query("SELECT * { " + CROSS_PRODUCT + " " + wide + " } ORDER BY ?text").problem(413))
        .contains("memory");
  }

  @Test
  void eightHugeSortsAtOnce() {
    var sorts = Stream.generate(() -> Callers.inBackground(() -> query(SORT))).limit(8).toList();
    sorts.stream().map(CompletableFuture::join).forEach(RunawayTest::assertStopped);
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

  private static void assertStopped(Api.Reply reply) {
    assertThat(reply.status()).as(reply.text()).isIn(413, 504);
    System.out.println(reply.text());
  }
}
