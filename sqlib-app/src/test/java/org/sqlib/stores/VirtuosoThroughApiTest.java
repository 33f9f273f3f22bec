package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;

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

  private static List<String> run(String query, List<Object> arguments) {
    return API.post("/execute", Map.of("targetId", query, "arguments", arguments)).column("x");
  }
}
