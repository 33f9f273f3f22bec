package org.sqlib.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.mcp.ProtocolSchemas.assertConforms;
import static org.sqlib.mcp.WireClient.request;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;

class AdditionsTest {
  private static final String TABLE = "ui://sqlib/table-1a2b";
  private static final Map<String, Object> VIEW_META = Map.of("ui", Map.of("prefersBorder", true));

  private static DatabaseSettings database;
  private static SampleServer server;

  private static McpAdditions additions() {
    McpAdditions additions = new McpAdditions();
    additions.showRowsIn(
        new McpAdditions.View(
            TABLE, "table", "Rows.", "<p>", VIEW_META, uri -> uri.startsWith("ui://sqlib/table")));
    additions.openWith(
        "notes_echo",
        new McpAdditions.View("ui://sqlib/echo", "echo", "Echo.", "<b>", VIEW_META, uri -> false));
    additions.add(
        new McpAdditions.Document("sqlib://help", "help", "Help.", "text/markdown", "# Help"));
    additions.add(
        new McpAdditions.Prompt(
            "greet",
            "Greets.",
            List.of(new McpAdditions.Argument("name", "Whom", true)),
            arguments -> "Hello " + arguments.get("name")));
    additions.explore("rows_count");
    additions.explain("notes_export", "Exports are long.");
    additions.keepForViews("notes_forViews");
    return additions;
  }

  @BeforeAll
  static void start() {
    database = TestDatabases.create();
    server = new SampleServer(database, Map.of(), additions());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static List<WireClient> clients() {
    WireClient client = WireClient.at(server.uri("/mcp"));
    return List.of(client.inSession(), client.stateless());
  }

  private static JsonNode result(WireClient client, String definition, String method, Object params)
      throws IOException {
    JsonNode result = client.ask(request(method, params)).path("result");
    assertConforms(client.headers().get(WireClient.VERSION), definition, result);
    return result;
  }

  @Test
  void resourcesAndPromptsServeEveryRevision() throws IOException {
    for (WireClient client : clients()) {
      assertThat(
              result(client, "ListResourcesResult", "resources/list", Map.of())
                  .findValuesAsText("uri"))
          .containsExactly("sqlib://help", TABLE, "ui://sqlib/echo");
      assertThat(
              result(
                      client,
                      "ReadResourceResult",
                      "resources/read",
                      Map.of("uri", "ui://sqlib/table-old"))
                  .at("/contents/0"))
          .isEqualTo(
              Json.tree(
                  Map.of(
                      "uri",
                      "ui://sqlib/table-old",
                      "mimeType",
                      Apps.MIME_TYPE,
                      "text",
                      "<p>",
                      "_meta",
                      VIEW_META)));
      assertThat(result(client, "ListPromptsResult", "prompts/list", Map.of()).get("prompts"))
          .hasSize(1);
      JsonNode prompt =
          result(
              client,
              "GetPromptResult",
              "prompts/get",
              Map.of("name", "greet", "arguments", Map.of("name", "Ann")));
      assertThat(prompt.at("/messages/0/content/text").asText()).isEqualTo("Hello Ann");
      for (var refused :
          List.of(
              request("prompts/get", Map.of("name", "greet")),
              request("resources/read", Map.of()),
              request("resources/read", Map.of("uri", "sqlib://other")))) {
        assertThat(client.ask(refused).at("/error/code").asInt()).isEqualTo(-32602);
      }
    }
  }

  @Test
  void aViewIsBoundInTheListingTheResultAndInWords() {
    for (WireClient client : clients()) {
      JsonNode tool = client.tool("rows_count");
      JsonNode rows = client.call("rows_count", Map.of("count", 1));
      for (JsonNode bound : List.of(tool, rows, client.call("rows_count", Map.of()))) {
        assertThat(bound.at("/_meta/ui/resourceUri").asText()).isEqualTo(TABLE);
        assertThat(bound.get("_meta").path("ui/resourceUri").asText()).isEqualTo(TABLE);
      }
      assertThat(rows.get("_meta").path("sqlib/read").path("tool").asText())
          .isEqualTo("rows_count");
      assertThat(tool.get("description").asText()).contains("table");
      assertThat(client.guide()).contains("table");
      assertThat(client.tool("notes_forViews").at("/_meta/ui/visibility/0").asText())
          .isEqualTo("app");
    }
    JsonNode welcome = WireClient.at(server.uri("/mcp")).ask(WireClient.initialize("2025-06-18"));
    assertThat(welcome.at("/result/capabilities/extensions").has(Apps.EXTENSION)).isTrue();
  }

  @Test
  void withAppsOffNothingIsLeftOfThem() {
    try (var plain = new SampleServer(database, Map.of("apps", false), additions())) {
      WireClient client = WireClient.at(plain.uri("/mcp")).inSession();
      assertThat(client.toolNames()).doesNotContain("notes_echo").contains("notes_forViews");
      assertThat(client.tools().findValues("_meta")).isEmpty();
      assertThat(client.call("rows_count", Map.of("count", 1)).has("_meta")).isFalse();
      assertThat(client.ask(request("resources/list", Map.of())).findValuesAsText("uri"))
          .containsExactly("sqlib://help");
      assertThat(client.guide()).doesNotContain("table");
    }
  }

  @Test
  void featuresAddToTheExploreSetAndTheGuide() {
    WireClient explorer = WireClient.at(server.uri("/mcp?toolsets=explore")).stateless();
    assertThat(explorer.toolNames()).containsExactly("rows_count");
    assertThat(explorer.guide()).doesNotContain("Exports are long.");
    assertThat(clients().get(0).guide()).contains("Exports are long.");
  }

  @Test
  void typedTermsAreExact() {
    JsonNode page =
        clients().get(1).succeed("rows_count", Map.of("count", 1, "result_terms", "typed"));
    assertThat(page.at("/rows/0"))
        .isEqualTo(
            Json.parse(
                """
                [{"type": "uri", "value": "http://example.org/é0"},
                 {"type": "literal", "value": "0",
                  "datatype": "http://www.w3.org/2001/XMLSchema#integer"}]"""));
    assertThat(page.get("prefixes")).hasSize(2);
  }
}
