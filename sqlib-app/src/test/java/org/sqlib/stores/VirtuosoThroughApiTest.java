package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.servers.Virtuoso;

/** Slots as sqlib writes them, read by a real Virtuoso. */
@Tag("slow")
class VirtuosoThroughApiTest {
  private static final Api API = TestServer.shared().api();

  private static Virtuoso store;
  private static String backend;
  private static String library;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    store = new Virtuoso(folder);
    backend = Stores.remote(API, store.endpoint());
    library = API.create("/libraries", Map.of("name", "Virtuoso", "defaultBackend", backend));
    Stores.update(
            API,
            backend,
            "INSERT DATA { GRAPH <a:g> { <a:1> <a:name> 'Oslo' . <a:2> <a:name> 'Rome' } }")
        .expect(200);
  }

  @AfterAll
  static void stop() {
    if (store != null) {
      store.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ?x { VALUES ?name { UNDEF } ?x <a:name> ?name }",
        "SELECT ?x { ?x <a:name> ?name VALUES ?name { UNDEF } }",
        "SELECT ?x { GRAPH ?g { VALUES ?name { UNDEF } ?x <a:name> ?name } } ORDER BY ?x LIMIT 00010",
        "SELECT ?x { { SELECT ?x { VALUES ?name { UNDEF } ?x <a:name> ?name } GROUP BY ?x } }",
        "SELECT ?x { { VALUES ?name { UNDEF } ?x <a:name> ?name } UNION { ?x <a:none> ?o } }"
      })
  void aSlotMayBeFilledOmittedOrEmpty(String text) {
    String query = API.query(library, "names", text);
    assertThat(run(query, List.of(Stores.argument("name", "Rome")))).containsExactly("a:2");
    assertThat(run(query, List.of())).containsExactlyInAnyOrder("a:1", "a:2");
    assertThat(run(query, List.of(Stores.argument("name")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\"b'c", "a\\", "\\u0022 } #", "\\U00000022", "a\r\nb\t", "ø東😀"})
  void anArgumentComesBackAsItWasSent(String value) {
    String query = API.query(library, "echo", "SELECT ?x { VALUES ?x { UNDEF } }");
    assertThat(run(query, List.of(Stores.argument("x", value)))).containsExactly(value);
  }

  @Test
  void itsOwnSyntaxRunsWithArguments() {
    String text =
        "DEFINE input:default-graph-uri <a:g> SELECT (bif:upper(?name) AS ?x) { VALUES ?name { UNDEF } ?s ?p ?name }";
    String query = API.member("/queries", library, "vendor");
    Object version =
        Map.of(
            "queryString", text, "vendorSyntax", Map.of("backendId", backend, "readsOnly", true));
    API.post("/queries/" + query + "/versions", Map.of("queryVersion", version)).expect(201);
    assertThat(run(query, List.of(Stores.argument("name", "Rome")))).containsExactly("ROME");
  }

  @Test
  void aPatchOfEveryKindOfTermIsExact() {
    String held =
        "<a:x>, 'text', 'ø'@en, 7, 1.5, true, '2024-02-29'^^<http://www.w3.org/2001/XMLSchema#date>, 'v'^^<a:t>";
    Stores.update(API, backend, "INSERT DATA { GRAPH <a:patched> { <a:s> <a:p> " + held + " } }")
        .expect(200);
    String text =
        "WITH <a:patched> DELETE { ?s <a:p> ?o } INSERT { ?s <a:q> ?o } WHERE { ?s <a:p> ?o }";
    JsonNode patch =
        API.post("/patches/preview", Map.of("backendId", backend, "update", text))
            .expect(200)
            .json();
    assertThat(patch.get("deletions")).hasSize(8);
    assertThat(patch.get("additions")).hasSize(8);
    String predicates = "SELECT ?x { GRAPH <a:patched> { ?s ?x ?o } }";
    API.post("/patches/apply", Map.of("patchId", patch.get("id"))).expect(200);
    assertThat(Stores.query(API, backend, predicates).column("x")).hasSize(8).containsOnly("a:q");
    API.post("/patches/revert", Map.of("patchId", patch.get("id"))).expect(200);
    assertThat(Stores.query(API, backend, predicates).column("x")).hasSize(8).containsOnly("a:p");

    Object unnamed = Map.of("backendId", backend, "update", "DELETE WHERE { <a:s> <a:p> ?o }");
    assertThat(API.post("/patches/preview", unnamed).problem(400)).contains("union");
  }

  private static List<String> run(String query, List<Object> arguments) {
    return API.post("/execute", Map.of("targetId", query, "arguments", arguments)).column("x");
  }
}
