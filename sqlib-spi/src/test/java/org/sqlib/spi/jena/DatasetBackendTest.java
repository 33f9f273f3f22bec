package org.sqlib.spi.jena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.Kit.assertFails;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.Backend;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Kit;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DatasetBackendTest {
  private static final String ENDLESS =
      "GRAPH :numbers { ?a :value ?b . ?c :value ?d . ?e :value ?f . ?g :value ?h . ?i :value ?j ."
          + " ?k :value ?l FILTER(?b + ?d + ?f + ?h + ?j + ?l < 0) }";
  private static final String BACKTRACKS = "'" + "a".repeat(60) + "!', '^(a{1,9}){1,30}\\\\1$'";
  private static final String FN = "http://www.w3.org/2005/xpath-functions#";

  private final Backend backend = DatasetBackend.scratch(Kit.data());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { ENDLESS } ORDER BY ?b",
        "SELECT (COUNT(*) AS ?n) { ENDLESS }",
        "SELECT * { ?s ?p ?o OPTIONAL { ?s ?p ?x FILTER NOT EXISTS { ENDLESS } } }",
        "SELECT * { ?s ?p ?o MINUS { ?s ?p ?o ENDLESS } }",
        "SELECT * { ?s ?p ?o } ORDER BY (EXISTS { ENDLESS })",
        "SELECT * { FILTER(REGEX(BACKTRACKS)) }",
        "SELECT (REPLACE(BACKTRACKS, '') AS ?x) {}",
        "SELECT (SUM(IF(<" + FN + "matches>(BACKTRACKS), 1, 0)) AS ?x) { ?s ?p ?o }",
        "SELECT * { FILTER EXISTS { FILTER(<" + FN + "replace>(BACKTRACKS, '')) } }",
        "SELECT * { GRAPH :links { ?s FORKS/:nothing ?o } }",
      })
  void cancellingStopsEndlessWork(String query) {
    String text =
        query
            .replace("ENDLESS", ENDLESS)
            .replace("BACKTRACKS", BACKTRACKS)
            .replace("FORKS", "(:knows|:knows)" + "/(:knows|:knows)".repeat(50));
    assertFails(ErrorCode.DEADLINE_EXCEEDED, () -> Kit.select(backend, text, soonCancelled()));
  }

  @Test
  void aCancelledOrFailedUpdateLeavesNothingBehind() {
    String insert = "INSERT DATA { :x :y :z } ; ";
    assertFails(
        ErrorCode.DEADLINE_EXCEEDED,
        () ->
            Kit.update(
                backend, insert + "INSERT { ?a ?a ?a } WHERE {" + ENDLESS + "}", soonCancelled()));
    assertFails(
        ErrorCode.INVALID_INPUT, () -> Kit.update(backend, insert + "COPY :absent TO :north"));
    assertFails(ErrorCode.UNSUPPORTED, () -> Kit.update(backend, insert + "LOAD <urn:nothing>"));
    assertThat(Kit.ask(backend, "ASK { :x :y :z }")).isFalse();
    assertThat(backend.holdsUnsavedUpdates()).isFalse();
    Kit.update(backend, insert);
    assertThat(backend.holdsUnsavedUpdates()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { SERVICE SILENT <urn:nothing> { ?s ?p ?o } }",
        "SELECT * { ?s :absent ?o } ORDER BY (EXISTS { SERVICE ?s {} })",
        "SELECT (SUM(IF(EXISTS { SERVICE ?s {} }, 1, 0)) AS ?n) { ?s :absent ?o }",
        "SELECT (<java:org.apache.jena.sparql.function.library.version>() AS ?v) {}",
        "SELECT * { ?s ?p ?o } ORDER BY (<http://jena.apache.org/ARQ/jsFunction#f>(1))",
      })
  void refusesWhatWouldLeaveTheSandbox(String query) {
    assertFails(ErrorCode.UNSUPPORTED, () -> Kit.select(backend, query));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BIND(<http://jena.apache.org/ARQ/function#version>() AS ?x)",
        "BIND(<" + FN + "apply>(<java:org.apache.jena.sparql.function.library.pi>) AS ?x)",
        "?x <java:org.apache.jena.sparql.pfunction.library.assign> 1",
        "?x <http://jena.apache.org/ARQ/property#assign>+ 1",
        "BIND(<http://www.w3.org/2005/xpath-functions/math#pow>(9, 999999999) AS ?x)",
      })
  void unlistedFunctionsGiveNoValue(String pattern) {
    assertThat(Kit.ask(backend, "ASK { " + pattern + " FILTER(BOUND(?x)) }")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"CONCAT(STR(%1$s), STR(%1$s))", "%1$s * %1$s", "REPLACE(STR(%1$s), '.+', '$0$0')"})
  void refusesValuesThatKeepDoubling(String doubling) {
    String steps =
        IntStream.range(0, 40)
            .mapToObj(i -> "BIND(" + doubling.formatted("?v" + i) + " AS ?v" + (i + 1) + ")")
            .collect(Collectors.joining());
    assertFails(
        ErrorCode.TOO_LARGE, () -> Kit.ask(backend, "ASK { BIND(99 AS ?v0) " + steps + " }"));
  }

  @Test
  void followsAVeryLongChain() {
    var data = DatasetGraphFactory.wrap(Kit.turtle(":s :list (" + "1 ".repeat(50_000) + ") ."));
    assertThat(
            Kit.values(
                DatasetBackend.immutable(data), "SELECT (COUNT(*) AS ?x) { :s :list/(!:no)* ?n }"))
        .containsExactly("50002");
  }

  @Test
  void followsTheInverseOfASequenceBetweenTwoVariables() {
    var data = DatasetGraphFactory.wrap(Kit.turtle(":a :p :b . :b :q :c ."));
    assertThat(Kit.values(DatasetBackend.immutable(data), "SELECT ?x { ?x ^(:p/:q) ?y }"))
        .containsExactly(Kit.NS + "c");
  }

  @Test
  void regularExpressionsKeepLanguagesAndTakeFlags() {
    assertThat(
            Kit.ask(
                backend,
                "ASK { FILTER(REPLACE('Ab'@en--rtl, 'a', '[$0]', 'i') = '[A]b'@en--rtl"
                    + " && REGEX('a.b', '.', 'q') && !REGEX('ab', '.', 'q')) }"))
        .isTrue();
  }

  @Test
  void stringFunctionsKeepABaseDirection() {
    assertThat(
            Kit.ask(
                backend,
                "ASK { FILTER(sameTerm(UCASE(SUBSTR('abc'@en--rtl, 2)), 'BC'@en--rtl) && STRLEN('ab'@he--rtl) = 2) }"))
        .isTrue();
  }

  @Test
  void constructGivesEachStatementOnce() {
    try (var result =
        (QueryResult.Quads)
            backend.query(
                Kit.query("CONSTRUCT { :a :b :c . ?o :b :c } { GRAPH :numbers { ?s :value ?o } }"),
                Kit.run())) {
      assertThat(Iter.count(result.quads())).isEqualTo(1);
    }
  }

  @Test
  void oneThreadMayReadTwoResultsAtOnce() {
    var query = Kit.query("SELECT * { GRAPH :numbers { ?s ?p ?o } }");
    QueryResult first = backend.query(query, Kit.run());
    try (var second = (QueryResult.Rows) backend.query(query, Kit.run())) {
      first.close();
      assertThat(Iter.count(second.rows())).isEqualTo(100);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static RunContext soonCancelled() {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(150, TimeUnit.MILLISECONDS)
        .execute(
            () -> cancellation.cancel(new SqlibException(ErrorCode.DEADLINE_EXCEEDED, "Late.")));
    return RunContext.within(Duration.ofMillis(150), cancellation);
  }
}
