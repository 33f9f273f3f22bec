package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.servers.StubEndpoint;

class VendorSyntaxTest {
  private static final String DEFINE =
      "DEFINE input:inference 'rules' SELECT ?x { VALUES ?name { UNDEF } ?x ?p ?name }";
  private static final String INCLUDE =
      "SELECT ?x WITH { SELECT ?x { VALUES ?name { UNDEF } ?x wdt:P1 ?name } } AS %n { INCLUDE %n }";
  private static final String BUILT_IN =
      "SELECT ?x { VALUES ?name { UNDEF } ?x ?p ?o . ?o bif:contains ?name }";

  private final Api api = TestServer.shared().api();
  private final StubEndpoint stub = new StubEndpoint().plays(exchange -> exchange.sendRows(1));
  private final String backend = Stores.remote(api, stub.url("/"));
  private final String query = api.member("/queries", api.library("Vendors"), "vendor");

  @AfterEach
  void stop() throws IOException {
    stub.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFINE, INCLUDE, BUILT_IN})
  void isSavedOnlyWhenMarkedAndThenTakesArguments(String text) {
    api.saveVersion(query, text).problem(400);
    save(text, true).expect(201);
    Object run = Map.of("targetId", query, "arguments", List.of(Stores.argument("name", "O\"slo")));
    assertThat(api.post("/execute", run).column("x")).containsExactly("0");
    assertThat(stub.lastRequest().form("query"))
        .containsExactly(text.replace("UNDEF", "\"O\\\"slo\""));
  }

  @Test
  void runsOnItsOwnBackendAlone() {
    save(DEFINE, true).expect(201);
    String other = Stores.remote(api, stub.url("/other"));
    assertThat(api.post("/execute", Map.of("targetId", query, "backendId", other)).problem(400))
        .contains("only on the backend");
    assertThat(stub.requests()).isEmpty();
  }

  @Test
  void countsAsAWriteUnlessItsAuthorAttests() {
    save(DEFINE, false).expect(201);
    assertThat(api.post("/execute", Map.of("targetId", query)).problem(400))
        .contains("counts as a write");
    assertThat(stub.requests()).isEmpty();
    assertThat(api.post("/update", Map.of("targetId", query)).column("x")).containsExactly("0");
  }

  @Test
  void isNeverRetriedWhileItCountsAsAWrite() {
    save(DEFINE, false).expect(201);
    stub.plays(exchange -> exchange.send(503, "text/plain", "Busy"));
    api.post("/update", Map.of("targetId", query)).problem(502);
    assertThat(stub.requests()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        DEFINE,
        INCLUDE,
        BUILT_IN,
        "DEFINE get:soft 'soft' SELECT * FROM <a:g> { ?s ?p ?o }",
        "SELECT (<bif:length>('a') AS ?x) {}",
        "PREFIX p: <sql:> SELECT (p:MY_PROCEDURE() AS ?x) {}",
        "SELECT ?x { ?x ?p 'a\\u0027 . ?x ?q \\u0027b' }",
        "SELECT ?x { ?x ?p ?o } # \\u000A LIMIT 1"
      })
  void isNeverAcceptedAsAnAdHocRead(String text) {
    Stores.query(api, backend, text).problem(400);
    api.with("Content-Type", "application/sparql-query")
        .post("/backends/" + backend + "/sparql", text)
        .problem(400);
    assertThat(stub.requests()).isEmpty();
  }

  @Test
  void wikidatasLabelServiceIsNotFederation() {
    String text = "SELECT ?x { ?x ?p ?o SERVICE <http://wikiba.se/ontology#label> { ?a ?b 'en' } }";
    assertThat(Stores.query(api, backend, text).column("x")).containsExactly("0");
    String federated = "SELECT ?x { SERVICE <" + stub.url("/other") + "> { ?x ?p ?o } }";
    assertThat(Stores.query(api, backend, federated).problem(400)).contains("allowService");
  }

  @Test
  void aBackslashBeforeAUInAnArgumentMeansTheSameToEveryServer() {
    api.saveVersion(query, "SELECT ?x { VALUES ?name { UNDEF } ?x ?p ?name }").expect(201);
    Object arguments = List.of(Stores.argument("name", "\\u0022"));
    api.post("/execute", Map.of("targetId", query, "backendId", backend, "arguments", arguments))
        .expect(200);
    assertThat(stub.lastRequest().form("query").get(0)).doesNotContain("\\u0022");
  }

  private Api.Reply save(String text, boolean readsOnly) {
    Object vendor = Map.of("backendId", backend, "readsOnly", readsOnly);
    return api.post(
        "/queries/" + query + "/versions",
        Map.of("queryVersion", Map.of("queryString", text, "vendorSyntax", vendor)));
  }
}
