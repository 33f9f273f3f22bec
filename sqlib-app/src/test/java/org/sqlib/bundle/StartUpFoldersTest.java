package org.sqlib.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.database.TestDatabases;

class StartUpFoldersTest {
  @TempDir Path folder;

  @Test
  void theExamplesLoadOnceIntoANewEmbeddedDatabase() throws IOException {
    TestServer.Builder settings =
        TestServer.builder()
            .embeddedIn(TestDatabases.dataDirectory(folder))
            .env("SQLIB_EXAMPLES", "true");
    try (TestServer server = settings.start()) {
      Api api = server.api();
      assertThat(api.get("/tools/cities/by-country?country=France").column("city"))
          .containsExactly("Paris", "Marseille", "Lyon");
      api.put("/libraries/cities", Map.of("slug", "mine")).expect(200);

      try (TestServer again = server.replica()) {
        again.api().get("/libraries/cities").expect(404);
      }
    }
  }

  @Test
  void aConfiguredFolderLoadsAtEachStartButOverwritesNoEdit() throws IOException {
    Path library = Files.createDirectory(folder.resolve("team"));
    Path file = Files.writeString(library.resolve("q.rq"), "ASK {}");
    try (TestServer server = TestServer.builder().yaml("folders: ['" + library + "']").start()) {
      Api api = server.api();
      String query = api.get("/queries?libraryId=team").json().at("/items/0/id").asText();
      Files.writeString(file, "ASK { ?s ?p ?o }");
      try (TestServer again = server.replica()) {
        assertThat(currentVersion(again, query)).isEqualTo(2);
        again.api().saveVersion(query, "ASK { ?a ?b ?c }").expect(201);
      }
      try (TestServer again = server.replica()) {
        assertThat(currentVersion(again, query)).isEqualTo(3);
      }
      Files.writeString(file, "ASK {");
      assertThatThrownBy(server::replica).hasMessageContaining("q.rq:1:");
    }
  }

  private static int currentVersion(TestServer server, String query) {
    return server.api().get("/queries/" + query).json().get("currentVersionNumber").asInt();
  }
}
