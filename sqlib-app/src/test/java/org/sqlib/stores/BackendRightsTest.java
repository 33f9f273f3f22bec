package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.stores.Stores.SELECT;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** Who may use the protocol door, vendor syntax, graph loading and patches. */
class BackendRightsTest {
  private static final String ADMIN_KEY = "an-administrators-key-of-32-chars";
  private static final String INSERT = "INSERT DATA { <a:s> <a:p> 1 }";

  private static TestServer server;

  private final Api admin = server.api().bearing(ADMIN_KEY);
  private final String backend = admin.scratchBackend();
  private final String library =
      admin.create("/libraries", Map.of("name", "Rights", "defaultBackend", backend));

  @BeforeAll
  static void start(@TempDir Path folder) {
    server =
        TestServer.builder()
            .embeddedIn(folder)
            .env("SQLIB_AUTH_MODE", "required")
            .env("SQLIB_ADMIN_KEY", ADMIN_KEY)
            .env("MCP_SPARQL_ENDPOINTS", "any")
            .start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theProtocolNeedsTheRightsOfUnsavedText() {
    assertThat(List.of(server.api(), user("query:saved"), user("query:adhoc")))
        .extracting(caller -> protocol(caller, "query", SELECT))
        .containsExactly(401, 403, 200);
    assertThat(List.of(user("query:adhoc", "update:saved"), user("update:adhoc")))
        .extracting(caller -> protocol(caller, "update", INSERT))
        .containsExactly(403, 204);
  }

  @Test
  void savingVendorSyntaxNeedsTheRightToUpdate() {
    String path = "/queries/" + admin.member("/queries", library, "vendor") + "/versions";
    Object vendor = Map.of("backendId", backend, "readsOnly", true);
    Object body =
        Map.of(
            "queryVersion", Map.of("queryString", "DEFINE a:b 1 ASK {}", "vendorSyntax", vendor));
    user("query:saved", "query:adhoc").post(path, body).problem(403);
    user("update:saved").post(path, body).expect(201);
  }

  @Test
  void onlyAnAdministratorNamesAnAddress() {
    Api user = user("query:adhoc", "update:adhoc");
    String url = server.base() + "/health";
    user.post("/sparql", Map.of("endpoint", url, "query", SELECT)).problem(403);
    user.post("/backends", Stores.definition(url)).problem(403);
  }

  @Test
  void loadingNeedsTheRightToUpdateAndToReadTheData() {
    String load = "/backends/" + backend + "/load";
    user("query:adhoc", "update:saved")
        .post(load, Map.of("dataGraphId", admin.dataGraph(library, "")))
        .problem(403);
    user("update:adhoc")
        .post(load, Map.of("dataGraphId", admin.dataGraph(admin.library("Other"), "")))
        .problem(404);
  }

  @Test
  void aReaderPreviewsAndAWriterAppliesAndReverts() {
    Api reader = user("query:adhoc");
    Object unsaved = Map.of("backendId", backend, "update", INSERT);
    Object patch =
        Map.of("patchId", reader.post("/patches/preview", unsaved).expect(200).json().get("id"));
    reader.post("/patches/apply", patch).problem(403);
    user("update:adhoc").post("/patches/preview", unsaved).problem(403);
    Api writer = user("query:adhoc", "update:adhoc");
    writer.post("/patches/apply", patch).expect(200);
    reader.post("/patches/revert", patch).problem(403);
    writer.post("/patches/revert", patch).expect(200);
  }

  @Test
  void aPatchOfASavedUpdateBelongsToItsAuthor() {
    Object saved = Map.of("targetId", admin.query(library, "insert", INSERT));
    user("query:saved").post("/patches/preview", saved).problem(403);
    Api author = user("query:saved", "update:saved");
    String id = author.post("/patches/preview", saved).expect(200).json().get("id").asText();

    Api colleague = user("query:saved", "update:saved");
    colleague.get("/patches/" + id).problem(404);
    colleague.post("/patches/apply", Map.of("patchId", id)).problem(404);
    assertThat(colleague.get("/patches?backendId=" + backend).json().get("total").asInt()).isZero();
    user("query:adhoc", "update:saved").post("/patches/apply", Map.of("patchId", id)).problem(403);

    author.post("/patches/apply", Map.of("patchId", id)).expect(200);
    author.post("/patches/revert", Map.of("patchId", id)).problem(403);
  }

  private int protocol(Api caller, String kind, String text) {
    return caller
        .with("Content-Type", "application/sparql-" + kind)
        .post("/backends/" + backend + "/sparql", text)
        .status();
  }

  /** A new key that may write the library, with these rights on the backend. */
  private Api user(String... rights) {
    JsonNode key = admin.post("/keys", Map.of("name", "user")).expect(201).json();
    JsonNode subject = key.get("subject");
    admin.create(
        "/grants",
        Map.of(
            "subject",
            subject,
            "libraryId",
            library,
            "rights",
            List.of("read", "execute", "write")));
    for (String right : rights) {
      Map<String, Object> grant =
          new HashMap<>(Map.of("subject", subject, "backendId", backend, "rights", List.of(right)));
      if (right.endsWith(":saved")) {
        grant.put("libraries", List.of(library));
      }
      admin.create("/grants", grant);
    }
    return server.api().bearing(key.get("secret").asText());
  }
}
