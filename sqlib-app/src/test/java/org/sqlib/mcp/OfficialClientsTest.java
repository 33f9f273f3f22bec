package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.TestServer;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;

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

  @ParameterizedTest
  @CsvSource({"2025-11-25, http", "2026-07-28, http", "2025-11-25, stdio", "2026-07-28, stdio"})
  @Tag("slow")
  void typeScriptCallsAPublishedToolAndHearsOfItsRemoval(String revision, String transport)
      throws Exception {
    String slug = Atlas.create(server.api(), "atlas-" + transport + revision).slug();
    List<String> arguments =
        new ArrayList<>(
            List.of(revision, server.base() + "/libraries/" + slug, slug + "__population"));
    arguments.addAll(
        transport.equals("http") ? List.of(server.base() + "/mcp") : StdioLauncher.command());
    String rows =
        NodePrograms.run("published.js", arguments, Map.of("SQLIB_DATA_DIR", data.toString()));
    assertEquals(Atlas.ZURICH_ROWS, rows.strip());
  }

  @ParameterizedTest
  @ValueSource(strings = {"legacy", "modern"})
  @Tag("slow")
  void theInspectorCallsAPublishedTool(String era, @TempDir Path home) throws Exception {
    NodePrograms.requireVersion(22);
    String url = server.base() + "/mcp/" + Atlas.create(server.api(), "inspected-" + era).slug();
    String options =
        "--transport http --method tools/call --tool-name population --tool-arg city=ex:zurich";
    List<String> arguments = new ArrayList<>(List.of("--cli", url, "--protocol-era", era));
    arguments.addAll(List.of(options.split(" ")));
    String result =
        NodePrograms.run(
            "node_modules/.bin/mcp-inspector", arguments, Map.of("HOME", home.toString()));
    assertEquals(Atlas.ZURICH_ROWS, Json.parse(result).at("/structuredContent/rows").toString());
  }

  @Test
  void bothJavaClientsCallAPublishedTool() {
    String path = "/mcp/" + Atlas.create(server.api(), "java").slug();
    var transport =
        HttpClientStreamableHttpTransport.builder(server.base().toString()).endpoint(path).build();
    try (var classic = McpClient.sync(transport).build()) {
      classic.initialize();
      assertEquals("population", classic.listTools().tools().get(0).name());
      var result =
          classic.callTool(
              McpSchema.CallToolRequest.builder("population").arguments(Atlas.ZURICH).build());
      assertEquals(Atlas.ZURICH_ROWS, Json.tree(result.structuredContent()).get("rows").toString());
    }
    var stateless =
        io.modelcontextprotocol.modern.client.McpClient.sync(
                HttpClientMcpTransport.builder(server.base() + path).build())
            .clientInfo(Implementation.builder("test", "1").build())
            .build();
    var result = stateless.tool("population").arguments(Atlas.ZURICH).call();
    assertEquals(Atlas.ZURICH_ROWS, Json.tree(result.structuredContent()).get("rows").toString());
  }
}
