package org.sqlib.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

class EntitiesTest {
  private final Api api = TestServer.shared().api();
  private final String library = api.library("Entities");

  @Test
  void anIdWorksEncodedOrNotAndASlugServesForIt() {
    String id = api.create("/libraries", Map.of("name", "Örebro Städer!"));

    assertThat(id).matches("urn:sqlib:library:[0-9a-f-]{36}");
    for (String key : List.of(id, id.replace(":", "%3A"), "orebro-stader")) {
      assertThat(api.get("/libraries/" + key).expect(200).json().get("id").asText()).isEqualTo(id);
    }
    String tag = api.member("/tags", "orebro-stader", "tag");
    assertThat(api.get("/tags/" + tag).json().at("/isPartOf/0").asText()).isEqualTo(id);
    assertThat(api.get("/libraries/" + api.library("Örebro Städer")).json().get("slug").asText())
        .isEqualTo("orebro-stader-2");
    api.post("/libraries", Map.of("name", "x", "slug", "orebro-stader")).problem(409);
  }

  @Test
  void listsPageAndFilter() {
    String tag = api.member("/tags", library, "tag");
    IntStream.range(0, 4).forEach(n -> api.member("/queries", library, "q" + n));
    api.create(
        "/queries", Map.of("name", "q4", "isPartOf", List.of(library), "tags", List.of(tag)));

    JsonNode page = api.get("/queries?limit=2&offset=2&libraryId=" + library).json();

    assertThat(page.get("items").findValuesAsText("name")).containsExactly("q2", "q3");
    assertThat(((ObjectNode) page).without("items").toString())
        .isEqualTo("{\"total\":5,\"limit\":2,\"offset\":2,\"has_more\":true}");
    assertThat(api.get("/queries?tag=" + tag).json().findValuesAsText("name"))
        .containsExactly("q4");
    assertThat(api.get("/queries?limit=201").problem(400)).contains("200");
  }

  @Test
  void anUpdateKeepsWhatItDoesNotNameAndTakesBackWhatWasRead() {
    String query = api.query(library, "before", "ASK {}");
    api.put("/queries/" + query, Map.of("description", "kept")).expect(200);
    ObjectNode read = (ObjectNode) api.get("/queries/" + query).json();

    JsonNode after = api.put("/queries/" + query, read.put("name", "after")).expect(200).json();

    assertThat(after.get("name").asText()).isEqualTo("after");
    assertThat(after.get("description").asText()).isEqualTo("kept");
    assertThat(api.put("/queries/" + query, "{\"description\":null}").json().has("description"))
        .isFalse();
  }

  @Test
  void aStaleIfMatchChangesNothing() {
    String path = "/queries/" + api.member("/queries", library, "first");
    Api stale = api.with("If-Match", api.get(path).header("ETag"));
    stale.put(path, Map.of("name", "second")).expect(200);

    stale.put(path, Map.of("name", "third")).problem(412);
    stale.delete(path).problem(412);
    stale.post(path + "/versions", "{\"queryVersion\":{\"queryString\":\"ASK{}\"}}").problem(412);

    assertThat(api.get(path).json().get("name").asText()).isEqualTo("second");
  }

  @Test
  void concurrentSavesAreNumberedWithoutGaps() {
    String query = api.member("/queries", library, "busy");
    var threads = Executors.newFixedThreadPool(8);
    List<CompletableFuture<Api.Reply>> saves =
        IntStream.range(0, 45)
            .mapToObj(n -> n % 3 == 0 ? "not SPARQL" : "ASK { FILTER(" + n + ") }")
            .map(text -> CompletableFuture.supplyAsync(() -> api.saveVersion(query, text), threads))
            .toList();
    threads.shutdown();

    assertThat(saves.stream().map(CompletableFuture::join).filter(save -> save.status() == 201))
        .map(save -> save.json().at("/queryVersion/version").asInt())
        .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 30).boxed().toList());
    assertThat(api.get("/queries/" + query).json().get("currentVersionNumber").asInt())
        .isEqualTo(30);
  }

  @Test
  void aDraftIsNotCurrentUntilThePointerMoves() {
    String path = "/queries/" + api.query(library, "drafts", "ASK {}");
    String draft = "{\"queryVersion\":{\"queryString\":\"ASK {?s ?p ?o}\"},\"makeCurrent\":false}";
    String draftId = api.post(path + "/versions", draft).json().at("/queryVersion/id").asText();

    assertThat(api.get(path).json().get("currentVersionNumber").asInt()).isEqualTo(1);
    assertThat(api.put(path, Map.of("currentVersion", draftId)).json().get("currentVersionNumber"))
        .hasToString("2");
    assertThat(api.put(path, Map.of("currentVersion", 1)).json().get("currentVersionNumber"))
        .hasToString("1");
    api.put("/queries/" + api.query(library, "other", "ASK {}"), Map.of("currentVersion", draftId))
        .problem(400);
  }

  @Test
  void onlyAVersionsCommentCanChange() {
    String path = "/queries/" + api.query(library, "fixed", "ASK {} # \0") + "/versions/1";

    api.send("PATCH", path, Map.of("comment", "reviewed")).expect(200);
    assertThat(api.send("PATCH", path, Map.of("queryString", "ASK {?s ?p ?o}")).problem(400))
        .contains("queryString");
    api.put(path, Map.of()).problem(405);

    JsonNode version = api.get(path).json().get("queryVersion");
    assertThat(version.get("comment").asText()).isEqualTo("reviewed");
    assertThat(version.get("queryString").asText()).isEqualTo("ASK {} # \0");
  }

  @Test
  void whatIsReferredToCannotBeDeleted() {
    String graph = api.dataGraph(library, "<a:s> <a:p> 1 .");
    String backend = api.memoryBackend(graph);

    for (String path :
        List.of("/data-graphs/" + graph, "/libraries/" + library + "?cascade=true")) {
      Api.Reply refused = api.delete(path);
      refused.problem(409);
      assertThat(refused.json().get("referrers").findValuesAsText("id")).containsExactly(backend);
    }
    api.delete("/backends/" + backend).expect(204);
    api.delete("/data-graphs/" + graph).expect(204);
    api.get("/data-graphs/" + graph).problem(404);
  }

  @Test
  void aLibraryWithMembersGoesOnlyWithCascade() {
    String tag = api.member("/tags", library, "tag");
    String query =
        api.create(
            "/queries", Map.of("name", "q", "isPartOf", List.of(library), "tags", List.of(tag)));

    assertThat(api.delete("/libraries/" + library).problem(409)).contains("cascade");
    api.get("/queries/" + query).expect(200);
    api.delete("/libraries/" + library + "?cascade=true").expect(204);
    api.get("/queries/" + query).problem(404);
  }

  @Test
  void aReplicaSeesChangesEvenAcrossALostFeed() {
    try (TestServer first = TestServer.builder().start();
        TestServer second = first.replica()) {
      String path = "/libraries/" + first.api().library("one");
      assertThat(second.api().get(path).json().get("name").asText()).isEqualTo("one");

      first.api().put(path, Map.of("name", "two")).expect(200);
      await().until(() -> second.api().get(path).json().get("name").asText().equals("two"));

      first
          .services()
          .database()
          .jdbi()
          .useHandle(
              handle -> {
                handle.execute("UPDATE entity SET definition = '{\"name\": \"unannounced\"}'");
                handle.execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND pid != pg_backend_pid()");
              });
      await().until(() -> second.api().get(path).text().contains("unannounced"));
    }
  }
}
