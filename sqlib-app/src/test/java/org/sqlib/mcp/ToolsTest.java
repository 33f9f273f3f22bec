package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sqlib.mcp.WireClient.toolCall;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;

@Timeout(120)
class ToolsTest {
  private static final Map<String, Object> UPDATE =
      Map.of("id", "n1", "version", 2, "body", Map.of("text", "t"));

  private static DatabaseSettings database;
  private static SampleServer server;
  private static WireClient client;

  @BeforeAll
  static void start() {
    database = TestDatabases.create();
    server =
        new SampleServer(
            database, Map.of("maxResultSize", "64KiB", "jqMemory", "32MiB", "jqTimeout", "3s"));
    client = WireClient.at(server.uri("/mcp")).stateless();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void everyAnswerWasClosed() {
    assertEquals(0, server.operations.openAnswers.get());
  }

  private static void assertProblem(String code, String mention, JsonNode problem) {
    assertEquals(code, problem.get("code").asText(), problem::toString);
    assertTrue(problem.get("detail").asText().contains(mention), problem::toString);
  }

  private static void assertUncallable(WireClient caller, String tool) {
    assertFalse(caller.toolNames().contains(tool));
    assertEquals(-32602, caller.ask(toolCall(tool, UPDATE)).at("/error/code").asInt());
  }

  @Test
  void aToolIsItsOperation() {
    assertEquals(
        Json.parse(
            """
            {"name": "notes_update", "description": "Change a note.",
             "inputSchema": {"type": "object", "required": ["id", "version", "body"], "properties": {
               "id": {"type": "string"}, "version": {"type": "integer"},
               "body": {"type": "object", "required": ["text"],
                        "properties": {"text": {"type": "string"}, "amount": {"type": "number"}}}}},
             "annotations": {"readOnlyHint": false, "destructiveHint": true}}"""),
        client.tool("notes_update"));
    assertEquals(
        Json.parse("{\"id\":\"n1\",\"version\":2,\"text\":\"t\"}"),
        client.succeed("notes_update", UPDATE));
    assertUncallable(client, "notes_hidden");
  }

  @Test
  void argumentsArriveExactly() {
    var note =
        Map.of("text", "Zürich 東京 😀", "amount", new BigDecimal("0.10000000000000000000010"));
    assertEquals(Json.tree(note), client.succeed("notes_echo", note));
    assertEquals("éé", WireClient.text(client.call("notes_export", Map.of("count", 2))));
  }

  @Test
  void aBadArgumentIsNamed() {
    assertProblem("invalid_input", "'id'", client.fail("notes_update", Map.of()));
    assertProblem(
        "invalid_input", "'body'", client.fail("notes_update", Map.of("id", "a", "version", 1)));
    assertProblem(
        "invalid_input",
        "'text'",
        client.fail("notes_update", Map.of("id", "a", "version", 1, "text", "t")));
    assertProblem(
        "invalid_input",
        "jq_transform",
        client.fail("notes_echo", Map.of("text", "t", "jq_transform", ".")));
    assertProblem(
        "invalid_input",
        "max_result_size",
        client.fail("rows_count", Map.of("count", 1, "max_result_size", 0)));
  }

  @Test
  void aCrashRevealsNothing() {
    JsonNode problem = client.fail("notes_crash", Map.of());
    assertProblem("internal", "log", problem);
    assertFalse(problem.toString().contains("secret"));
  }

  @Test
  void aToolMarkedReadOnlyCannotWrite() {
    assertTrue(client.tool("notes_sneak").at("/annotations/readOnlyHint").asBoolean());
    assertProblem("forbidden", "only read", client.fail("notes_sneak", Map.of()));
  }

  @Test
  void readOnlyModeHasNoToolThatWrites() {
    try (var readOnly = new SampleServer(database, Map.of("readOnly", 1, "guide", "Be brief."))) {
      WireClient reader = WireClient.at(readOnly.uri("/mcp")).inSession();
      assertUncallable(reader, "notes_update");
      assertTrue(reader.toolNames().contains("notes_echo"));
      assertEquals(0, readOnly.operations.writes.get());
      assertTrue(reader.guide().matches("Be brief.\n\nThis server is read-only.*"), reader.guide());
    }
    assertFalse(client.guide().contains("read-only"));
    assertEquals(
        "",
        new Guide(SampleServer.settings(Map.of("guide", "")), Map.of(), true).write(tool -> true));
  }

  @Test
  void nonsenseSettingsAreRefused() {
    for (Map<String, Object> section :
        List.<Map<String, Object>>of(
            Map.of("catalogue", "all"),
            Map.of("maxSessions", 0),
            Map.of("readOnly", "perhaps"),
            Map.of("resultSize", "2MiB"))) {
      assertThrows(
          IllegalArgumentException.class, () -> SampleServer.settings(section), section::toString);
    }
  }

  @Test
  void toolsetsNarrowWhatIsListedAndCallable() {
    WireClient rows = client.movedTo(server.uri("/mcp?toolsets=rows"));
    assertEquals(List.of("rows_wait", "rows_count"), rows.toolNames());
    assertUncallable(rows, "notes_update");
    for (String query : List.of("toolsets=row", "toolsets=", "toolset=rows", "toolsets=%ff")) {
      var refusal =
          client.movedTo(server.uri("/mcp?" + query)).post(toolCall("rows_count", Map.of()));
      assertEquals(400, refusal.statusCode(), query);
    }
  }

  @Test
  void rowsAreCompactInTextAndStructure() {
    JsonNode result = client.call("rows_count", Map.of("count", 2));
    assertEquals(
        """
        {"columns":["item","n"],"rows":[["ex:é0",0],["ex:é1",1]],\
        "prefixes":{"ex":"http://example.org/"},"is_truncated":false}""",
        WireClient.text(result));
    assertEquals(Json.parse(WireClient.text(result)), result.get("structuredContent"));
    ProtocolSchemas.assertMatches(
        client.tool("rows_count").get("outputSchema"), result.get("structuredContent"));
  }

  @Test
  void aLongResultIsCutWithoutReadingItAll() {
    server.operations.rowsRead.set(0);
    JsonNode page = client.succeed("rows_count", Map.of("count", 100_000_000));
    assertTrue(page.get("is_truncated").asBoolean());
    assertEquals(page.get("rows").size(), page.get("next_result_offset").asInt());
    assertEquals(page.get("rows").size() + 1, server.operations.rowsRead.get());
    JsonNode most = client.call("rows_count", Map.of("count", 100_000, "max_result_size", 1 << 30));
    assertTrue(WireClient.text(most).getBytes(UTF_8).length <= 64 * 1024);
  }

  @Test
  void pagesFitTheirLimitAndAddUpToTheWhole() {
    Random random = new Random(11);
    for (int round = 0; round < 16; round++) {
      int count = random.nextInt(120);
      int limit = 160 + random.nextInt(600);
      boolean transformed = round % 4 == 0;
      List<Integer> seen = new ArrayList<>();
      JsonNode page;
      int offset = 0;
      do {
        Map<String, Object> arguments =
            Map.of(
                "count", count,
                "max_result_size", limit,
                "result_offset", offset,
                "jq_transform", transformed ? ".rows[]" : "");
        String text = WireClient.text(client.call("rows_count", arguments));
        assertTrue(text.getBytes(UTF_8).length <= limit, text);
        page = Json.parse(text);
        page.get(transformed ? "values" : "rows").forEach(row -> seen.add(row.get(1).asInt()));
        offset = page.path("next_result_offset").asInt();
      } while (page.get("is_truncated").asBoolean());
      assertEquals(IntStream.range(0, count).boxed().toList(), seen);
    }
  }

  @Test
  void whenNoRowFitsTheResultSaysWhatToDo() {
    JsonNode page = client.succeed("rows_count", Map.of("count", 1, "max_result_size", 10));
    assertTrue(page.get("is_truncated").asBoolean());
    assertTrue(page.get("hint").asText().contains("max_result_size"));
  }

  @Test
  void anOversizedAnswerIsAnErrorOnlyIfNothingWasWritten() {
    String large = "x".repeat(70_000);
    assertProblem("too_large", "65536", client.fail("notes_echo", Map.of("text", large)));
    assertProblem("too_large", "65536", client.fail("notes_export", Map.of("count", 70_000)));
    JsonNode saved =
        client.succeed(
            "notes_update", Map.of("id", "a", "version", 1, "body", Map.of("text", large)));
    assertTrue(saved.get("is_truncated").asBoolean());
  }

  private static Map<String, Object> transform(int rows, String program) {
    return Map.of("count", rows, "jq_transform", program);
  }

  @Test
  void aTransformSeesEveryRowOrRefuses() {
    JsonNode sum = client.succeed("rows_count", transform(10_000, "[.rows[][1]] | add"));
    assertEquals("[49995000]", sum.get("values").toString());
    assertProblem(
        "too_large", "Narrow", client.fail("rows_count", transform(500_000, ".rows | length")));
    assertTrue(
        client.succeed("rows_count", transform(1, "range(1e18)")).get("is_truncated").asBoolean());
  }

  @Test
  void aTransformIsBlindToTheEnvironment() {
    for (String program :
        List.of("env", "$ENV", "input_filename", "import \"a\" as $a; $a", ".[", "def f: f; f")) {
      assertProblem(
          "invalid_input", "jq_transform failed", client.fail("rows_count", transform(1, program)));
    }
  }

  @Test
  void aTransformIsBoundedInTimeAndMemory() {
    assertProblem("too_large", "memory", client.fail("rows_count", transform(1, "\"x\" * 1e9")));
    assertProblem(
        "deadline_exceeded",
        "3 seconds",
        client.fail("rows_count", transform(1, "range(1e18) | empty")));
    assertEquals(
        "[true]",
        client
            .succeed("rows_count", transform(1, ".rows[0][0] | test(\"é\")"))
            .get("values")
            .toString());
  }
}
