package org.sqlib.execution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;

class RunningTest {
  private static final String BY_SUBJECT =
      "SELECT ?o { VALUES ?s { UNDEF } ?s ex:p ?o } ORDER BY ?o LIMIT 00010";

  private final Api api = TestServer.shared().api();
  private final String library =
      api.create("/libraries", Map.of("name", "Running", "prefixes", Map.of("ex", "a:")));
  private final String backend = backendOf("<a:x> <a:p> 1, 2 . <a:y> <a:p> 3 . <a:x> <b:p> 9 .");
  private final String query = api.query(library, "by subject", BY_SUBJECT);

  private String backendOf(String turtle) {
    return api.memoryBackend(api.dataGraph(library, turtle));
  }

  private static List<Object> subject(String iri) {
    Object row = Map.of("s", Map.of("type", "uri", "value", iri));
    return List.of(
        Map.of("head", Map.of("vars", List.of("s")), "results", Map.of("bindings", List.of(row))));
  }

  private Api.Reply execute(String field, Object value) {
    return api.post("/execute", Map.of("targetId", query, "backendId", backend, field, value));
  }

  @Test
  void argumentsAndLimitsNarrowTheAnswer() {
    assertThat(execute("arguments", List.of()).column("o")).containsExactly("1", "2", "3");
    assertThat(execute("arguments", subject("a:y")).column("o")).containsExactly("3");
    assertThat(execute("limits", List.of(Map.of("name", "10", "value", 1))).column("o"))
        .containsExactly("1");
    assertThat(execute("limits", List.of(Map.of("name", "7", "value", 1))).problem(400))
        .contains("7");
  }

  @Test
  void theBackendIsTheCallsElseTheQuerysElseTheLibrarys() {
    Object bare = Map.of("targetId", query);
    assertThat(api.post("/execute", bare).problem(400)).contains("defaultBackend");

    api.put(
        "/libraries/" + library, Map.of("defaultBackend", backendOf("<a:x> <a:p> 'library' .")));
    assertThat(api.post("/execute", bare).column("o")).containsExactly("library");

    api.put("/queries/" + query, Map.of("defaultBackend", backendOf("<a:x> <a:p> 'query' .")));
    assertThat(api.post("/execute", bare).column("o")).containsExactly("query");
    assertThat(execute("arguments", List.of()).column("o")).hasSize(3);
  }

  @Test
  void aVersionKeepsThePrefixesItWasSavedWith() {
    String pinned = api.get("/queries/" + query).json().get("currentVersion").asText();
    api.put("/libraries/" + library, Map.of("prefixes", Map.of("ex", "b:"))).expect(200);
    assertThat(execute("arguments", List.of()).column("o")).hasSize(3);

    api.saveVersion(query, BY_SUBJECT).expect(201);

    assertThat(execute("arguments", List.of()).column("o")).containsExactly("9");
    assertThat(api.post("/execute", Map.of("targetId", pinned, "backendId", backend)).column("o"))
        .hasSize(3);
  }

  @Test
  void inlineDataTakesTheBackendsPlace() {
    List<Object> data =
        List.of(
            Map.of("contentString", "<a:x> <a:p> 'sent' ."),
            Map.of("dataGraphId", api.dataGraph(library, "<a:x> <a:p> 'saved' .")),
            Map.of("contentString", "<a:x> <a:p> 'named' .", "graph", "a:g"));

    assertThat(api.post("/execute", Map.of("targetId", query, "dataGraphs", data)).column("o"))
        .containsExactly("saved", "sent");
  }

  @Test
  void acceptPicksTheFormat() {
    Object body = Map.of("targetId", query, "backendId", backend);

    assertThat(api.with("Accept", "text/csv").post("/execute", body).text())
        .isEqualTo("o\r\n1\r\n2\r\n3\r\n");
    api.with("Accept", "image/png").post("/execute", body).problem(406);
    assertThat(api.get("/backends/" + backend + "/stats").json().get("running").asInt()).isZero();
  }

  @Test
  void readingRoutesRefuseAnUpdate() {
    String update = "DELETE WHERE { ?s ?p ?o }";
    String saved = api.query(library, "wipe", update);

    assertThat(api.post("/sparql", Map.of("query", update, "backendId", backend)).problem(400))
        .contains("/update");
    assertThat(api.post("/execute", Map.of("targetId", saved, "backendId", backend)).problem(400))
        .contains("/update");
    api.post("/update", Map.of("targetId", saved, "backendId", backend)).problem(400);
    assertThat(execute("arguments", List.of()).column("o")).hasSize(3);
  }

  @Test
  void aScratchBackendKeepsItsUpdatesAndAForgottenArgumentDeletesNothing(@TempDir Path data) {
    try (TestServer server = TestServer.builder().embeddedIn(data).start()) {
      Api own = server.api();
      String home = own.library("Scratch");
      String graph = own.dataGraph(home, "<a:x> <a:p> 1 . <a:y> <a:p> 2 .");
      Object config = Map.of("scratch", true, "sources", List.of(Map.of("dataGraphId", graph)));
      Object definition = Map.of("name", "s", "backendType", "jena-memory", "config", config);
      String scratch = own.create("/backends", definition);
      String delete =
          own.query(home, "d", "DELETE {?s ?p ?o} WHERE { VALUES ?s {UNDEF} ?s ?p ?o }");
      Object all = Map.of("query", "SELECT ?o { ?s ?p ?o }", "backendId", scratch);

      own.post("/update", Map.of("targetId", delete, "backendId", scratch)).problem(400);
      assertThat(own.post("/sparql", all).column("o")).hasSize(2);

      own.post(
              "/update",
              Map.of("targetId", delete, "backendId", scratch, "arguments", subject("a:x")))
          .expect(200);
      own.put("/backends/" + scratch, Map.of("name", "renamed")).expect(200);
      own.with("Content-Type", "text/turtle").post("/data-graphs/" + graph + "/versions", "");
      assertThat(own.post("/sparql", all).column("o")).containsExactly("2");
    }
  }

  @Test
  void textCanBeExaminedWithoutSavingIt() {
    Object body = Map.of("query", BY_SUBJECT, "libraryId", library);

    assertThat(api.post("/detect-inputs", body).text())
        .isEqualTo(
            "{\"valuesInputs\":[[\"s\"]],\"limitParameters\":[{\"name\":\"10\",\"defaultValue\":10}],\"offsetParameters\":[]}");
    assertThat(api.post("/detect-outputs", body).text())
        .isEqualTo("{\"queryType\":\"SELECT\",\"variables\":[\"o\"]}");
    assertThat(api.post("/validate", body).json().get("valid").asBoolean()).isTrue();
    JsonNode invalid =
        api.post("/validate", Map.of("query", "ASK {\n ?s ex:p ?o }")).expect(200).json();
    assertThat(invalid.get("valid").asBoolean()).isFalse();
    assertThat(invalid.at("/errors/0/line").asInt()).isEqualTo(2);
    assertThat(
            api.post("/format", Map.of("code", BY_SUBJECT + " # note"))
                .json()
                .get("formatted")
                .asText())
        .contains("# note", "00010", "UNDEF");
  }
}
