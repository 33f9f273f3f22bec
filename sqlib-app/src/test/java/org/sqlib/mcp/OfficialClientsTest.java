package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.TestServer;
import org.sqlib.database.TestDatabases;

/** The protocol's own clients against the whole product. */
class OfficialClientsTest {
  @TempDir private static Path data;
  private static TestServer server;

  @BeforeAll
  static void start() throws Exception {
    server = TestServer.builder().embeddedIn(TestDatabases.dataDirectory(data)).start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static void walkThrough(String revision, String slug, List<String> target)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of(revision, slug));
    arguments.addAll(target);
    String output =
        NodePrograms.run("walkthrough.js", arguments, Map.of("SQLIB_DATA_DIR", data.toString()));
    assertEquals("walked through", output.strip());
    server.api().get("/libraries/" + slug).expect(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void typeScriptSavesAndRunsAQueryOverHttp(String revision) throws Exception {
    walkThrough(revision, "http-" + revision, List.of(server.base() + "/mcp"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void typeScriptSavesAndRunsAQueryOverStdioBesideTheServer(String revision) throws Exception {
    walkThrough(revision, "stdio-" + revision, StdioLauncher.command());
  }
}
