package org.sqlib.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.discovery.BackgroundJobs.awaitDone;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

class ModelsTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static JsonNode search(Api api) {
    return api.post("/catalog/search", Map.of("query", "physicians")).expect(200).json();
  }

  @Test
  void meaningIsUsedWhileTheEmbedderIsUp() throws IOException {
    try (var model = new ModelStub();
        TestServer server = TestServer.builder().env("EMBEDDER_URL", model.url()).start()) {
      Api api = server.api();
      String library = api.library("Meanings");
      List.of("rivers", "doctors", "invoices").forEach(name -> api.query(library, name, "ASK {}"));

      await("embedded with no search").atMost(PATIENCE).until(() -> model.embeddedTexts.get() == 3);
      JsonNode hybrid =
          await()
              .atMost(PATIENCE)
              .until(() -> search(api), hits -> !hits.get("lexical").asBoolean());
      assertThat(hybrid.at("/items/0/name").asText()).isEqualTo("doctors");

      int before = model.embeddedTexts.get();
      api.post("/catalog/reindex", "{}").expect(200);
      await().atMost(PATIENCE).until(() -> model.embeddedTexts.get() >= before + 3);
      await().atMost(PATIENCE).until(() -> !search(api).get("lexical").asBoolean());

      model.down = true;
      assertThat(search(api).get("lexical_reason").asText()).contains("503");
      assertThat(
              api.post("/catalog/search", Map.of("query", "river"))
                  .json()
                  .at("/items/0/name")
                  .asText())
          .isEqualTo("rivers");
    }
  }

  @Test
  void replicasEmbedEachEntryOnce() throws IOException {
    try (var model = new ModelStub();
        TestServer server = TestServer.builder().env("EMBEDDER_URL", model.url()).start();
        TestServer replica = server.replica()) {
      model.delay = Duration.ofSeconds(1);
      server.api().query(server.api().library("Once"), "doctors", "ASK {}");
      for (Api api : List.of(server.api(), replica.api())) {
        await()
            .atMost(PATIENCE)
            .until(() -> model.askedAboutDoctors.get() > 0 && search(api).get("items").size() == 1);
      }
      assertThat(model.askedAboutDoctors).hasValue(1);
    }
  }

  @Test
  void summariesFillOnlyTheGapsAndAreMarked() throws IOException {
    try (var model = new ModelStub();
        TestServer server = TestServer.builder().env("SUMMARIZER_URL", model.url()).start()) {
      Api api = server.api();
      String data =
          "[] a <a:Bare>, <a:Curated>, <a:Own> . <a:Own> <http://www.w3.org/2000/01/rdf-schema#comment> 'Its own.' .";
      String backend = api.memoryBackend(api.dataGraph(api.library("Summaries"), data));
      api.post(
              "/catalog/annotate",
              Map.of("backendId", backend, "id", "a:Curated", "description", "Curated."))
          .expect(200);

      api.post("/backends/" + backend + "/summarize", "{}").expect(200);
      awaitDone(api, backend, "summarizing");

      assertThat(api.get("/catalog?kind=class").json().get("items").valueStream())
          .map(item -> item.get("description").asText() + " " + item.has("model_written"))
          .containsExactly("All about Bare. true", "Curated. false", "Its own. false");
    }
  }
}
