package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.ErrorCode.BACKEND_FAILED;
import static org.sqlib.spi.ErrorCode.DEADLINE_EXCEEDED;
import static org.sqlib.spi.ErrorCode.READ_ONLY_BACKEND;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.TAIL;
import static org.sqlib.spi.kit.servers.StubExchange.rows;

import java.util.List;
import java.util.Map;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.servers.StubEndpoint.Received;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;

/** The known habits of particular servers, each played by a stub. */
class ServerQuirksTest extends StubbedTest {
  private static final String TRIPLES = "application/n-triples";

  @Test
  void oxigraphAppendsAFailureToABodyThatEndsNormally() {
    Script table =
        e -> e.startChunks(JSON).chunk(HEAD + rows(0, 5000)).chunk("Disk gone").endChunks();
    assertThat(selectFails(BACKEND_FAILED, table)).endsWith("Disk gone").hasSizeLessThan(800);

    Backend backend = answering(ok(TRIPLES, "<a:s> <a:p> <a:o> .\nDisk gone"));
    assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.construct(backend, CONSTRUCT)))
        .hasMessageEndingWith("Disk gone");
  }

  @Test
  void virtuosoSaysTypedLiteral() {
    String row = "{'x':{'type':'typed-literal','datatype':'a:t','value':'1'}}".replace('\'', '"');
    var term = Kit.select(answering(ok(JSON, HEAD + row + TAIL)), SELECT).get(0).get("x");
    assertThat(term.getLiteralDatatypeURI()).isEqualTo("a:t");
  }

  @Test
  void virtuososRowCapIsAnErrorUnlessTheQueryAskedForNoMore() {
    Script capped = exchange -> exchange.sendRows(3, "X-SPARQL-MaxRows: 3");
    assertThat(selectFails(BACKEND_FAILED, capped)).contains("cap of 3 rows");
    Backend backend = answering(capped);
    Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT + " LIMIT 4"));
    assertThat(Kit.select(backend, SELECT + " LIMIT 3")).hasSize(3);
  }

  @Test
  void virtuosoCutsAGraphWithoutSayingSo() {
    String three = "<a:s> <a:p> <a:1> .\n<a:s> <a:p> <a:2> .\n<a:s> <a:p> <a:3> .\n";
    Script graph = ok(TRIPLES, three, "Server: Virtuoso/07.20");
    Backend capped = answering(graph, exchange -> exchange.sendRows(2, "X-SPARQL-MaxRows: 2"));
    assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.construct(capped, CONSTRUCT)))
        .hasMessageContaining("cap of 2 rows");

    Backend roomy = answering(graph, exchange -> exchange.sendRows(2), graph);
    assertThat(Kit.construct(roomy, CONSTRUCT).size()).isEqualTo(3);
    assertThat(Kit.construct(roomy, CONSTRUCT).size()).isEqualTo(3);
    assertThat(stub.requests()).as("one probe for each backend").hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 206})
  void virtuososTimeoutLooksLikeAResult(int status) {
    Script partial =
        exchange ->
            exchange.send(
                status,
                JSON,
                HEAD + TAIL,
                "X-SQL-State: S1TAT",
                "X-SQL-Message: RC...: incomplete");
    assertThat(selectFails(DEADLINE_EXCEEDED, partial)).contains("S1TAT", "incomplete");
  }

  @Test
  void status206AloneIsPartial() {
    assertThat(selectFails(BACKEND_FAILED, exchange -> exchange.send(206, JSON, HEAD + TAIL)))
        .contains("only part");
  }

  @Test
  void virtuososBooleansMayBeIntegers() {
    String table = HEAD.replace("\"x\"", "\"__ASK_RETVAL\"");
    String one = "{\"__ASK_RETVAL\":{\"type\":\"typed-literal\",\"datatype\":\"a:i\",\"value\":1}}";
    Backend backend =
        answering(
            ok(JSON, table + one + TAIL),
            ok(JSON, table + TAIL),
            ok(JSON, "{\"head\":{},\"boolean\":1}"),
            ok(JSON, "{\"head\":{},\"boolean\":0}"));
    for (boolean expected : List.of(true, false, true, false)) {
      assertThat(Kit.ask(backend, "ASK {}")).isEqualTo(expected);
    }
  }

  @Test
  void virtuososCompileErrorIsPassedOn() {
    assertThat(selectFails(BACKEND_FAILED, status(400, "Virtuoso 37000 Error SP031: no rows")))
        .contains("status 400", "SP031");
  }

  @Test
  void anUpdateNeverGoesToAQueryEndpointThatWouldTakeIt() {
    stub.plays(ONE_ROW);
    Backend backend = open(new Settings(stub.url("/"), null, null, null), OperatorSettings.NONE);
    Kit.assertFails(READ_ONLY_BACKEND, () -> Kit.update(backend, UPDATE));
    assertThat(stub.requests()).isEmpty();
  }

  @Test
  void vendorSyntaxIsSentAsWritten() {
    record Vendor(QueryType type, String text) implements BoundQuery {
      @Override
      public Query parsed() {
        throw SqlibException.invalid("This is vendor syntax.");
      }
    }
    String text = "SELECT ?x WITH { SELECT ?x { ?x wdt:P31 wd:Q5 } } AS %n { INCLUDE %n } # FROM";
    answering(ONE_ROW).query(new Vendor(QueryType.SELECT, text), Kit.run()).close();
    assertThat(stub.lastRequest().form("query")).containsExactly(text);
  }

  @Test
  void wikidataWantsADescriptiveUserAgent() {
    stub.plays(ONE_ROW);
    var operator = new OperatorSettings(null, null, null, null, "data@example.org");
    Kit.select(open(new Settings(stub.url("/"), null, null, null), operator), SELECT);
    assertThat(stub.lastRequest().headers().get("User-Agent"))
        .matches("sqlib/[0-9.]+ \\(SPARQL query library; data@example.org\\)");
  }

  @Test
  void blazegraphAppendsTheQueryAndAStackTrace() {
    String trace =
        "SPARQL-QUERY: queryStr=SELECT ?x {}\njava.util.concurrent.TimeoutException\n"
            + "\tat java.util.concurrent.FutureTask.get(FutureTask.java:205)\n".repeat(200);
    assertThat(
            selectFails(DEADLINE_EXCEEDED, ok(JSON, HEAD + rows(0, 900) + ",{\"x\":{\"ty" + trace)))
        .endsWith("TimeoutException")
        .doesNotContain("FutureTask");
  }

  @Test
  void qleverAppendsABannerEvenToAWholeDocument() {
    String banner = "\n!!!!>># An error has occurred while exporting the query result: no memory";
    assertThat(selectFails(BACKEND_FAILED, ok(JSON, HEAD + rows(0, 2) + banner)))
        .contains("no memory");
    assertThat(selectFails(BACKEND_FAILED, ok(JSON, HEAD + TAIL + banner))).contains("no memory");
    Backend backend = answering(ok("text/turtle", "<a:s> <a:p> 1 ." + banner));
    assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.construct(backend, CONSTRUCT)))
        .hasMessageContaining("no memory");
  }

  @Test
  void qleversTimeoutIsA429ThatIsNotRetried() {
    selectFails(
        DEADLINE_EXCEEDED, status(429, "{\"exception\": \"Operation timed out\"}"), ONE_ROW);
    assertThat(stub.requests()).hasSize(1);
  }

  @Test
  void graphDbHasTwoEndpointsAndTakesParamsOnBoth() {
    stub.plays(ONE_ROW, status(204, ""));
    String repository = stub.url("/repositories/a");
    Map<String, Object> params = Map.of("infer", false, "timeout", 5);
    Backend backend =
        open(
            new Settings(repository, repository + "/statements", null, params),
            OperatorSettings.NONE);
    Kit.select(backend, SELECT);
    Kit.update(backend, UPDATE);
    assertThat(stub.requests())
        .extracting(Received::target)
        .containsExactly("/repositories/a", "/repositories/a/statements");
    assertThat(stub.requests())
        .allMatch(sent -> sent.form("infer").equals(List.of("false")))
        .allMatch(sent -> sent.form("timeout").equals(List.of("5")));
  }

  @Test
  void anEmptyBodyIsNotAnEmptyResult() {
    assertThat(selectFails(BACKEND_FAILED, ok(JSON, ""))).contains("cut short");
  }

  @Test
  void neptuneReportsTheOutcomeInTrailers() {
    Script failed =
        exchange ->
            exchange
                .startChunks(JSON)
                .chunk(HEAD + rows(0, 2) + TAIL)
                .endChunks(
                    "X-Neptune-Status: 500 TimeLimitExceededException",
                    "X-Neptune-Detail: %7B%22detail%22%3A%22too+slow%22%7D");
    assertThat(selectFails(DEADLINE_EXCEEDED, failed)).contains("\"too slow\"");
    assertThat(stub.lastRequest().headers()).containsEntry("TE", "trailers");
    Backend updated = answering(failed);
    Kit.assertFails(DEADLINE_EXCEEDED, () -> Kit.update(updated, UPDATE));

    Script fine =
        e ->
            e.startChunks(JSON)
                .chunk(HEAD + rows(0, 2) + TAIL)
                .endChunks("X-Neptune-Status: 200 OK");
    assertThat(Kit.select(answering(fine), SELECT)).hasSize(2);
  }

  @Test
  void aLongQueryIsPostedWithItsCommentsAndEscapesUntouched() {
    String text = "# " + "hint ".repeat(5000) + "\nSELECT ?x { ?x ?p 'a\\\\b \\u00e9' }";
    answering(ONE_ROW).query(BoundQuery.of(text), Kit.run()).close();
    assertThat(stub.lastRequest().method()).isEqualTo("POST");
    assertThat(stub.lastRequest().target()).isEqualTo("/query");
    assertThat(stub.lastRequest().form("query")).containsExactly(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/csv", "text/tab-separated-values", "text/html"})
  void aFormatThatHidesDamageIsNeverTaken(String type) {
    assertThat(selectFails(BACKEND_FAILED, ok(type, "x\r\n1\r\n"))).contains(type);
    assertThat(stub.lastRequest().headers().get("Accept")).doesNotContain("csv", "tab-", "*");
  }
}
