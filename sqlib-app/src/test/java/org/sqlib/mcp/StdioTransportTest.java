package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.sqlib.mcp.WireClient.initialize;
import static org.sqlib.mcp.WireClient.notification;
import static org.sqlib.mcp.WireClient.request;
import static org.sqlib.mcp.WireClient.toolCall;
import static org.sqlib.mcp.WireClient.withMeta;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.json.Json;

@Timeout(30)
class StdioTransportTest {
  private static final String STATELESS = "2026-07-28";
  private static final Map<String, String> NOTE = Map.of("text", "two\nlines, é");

  private static List<JsonNode> converse(Object... lines) throws IOException {
    String input = Arrays.stream(lines).map(Object::toString).collect(Collectors.joining("\n"));
    ByteArrayOutputStream output = new ByteArrayOutputStream();

    try (McpDoor door =
        new McpDoor(McpSettings.DEFAULTS, new SampleOperations().all(), null, new McpAdditions())) {
      door.serve(new ByteArrayInputStream(input.getBytes(UTF_8)), output, 1024);
    }
    return output.toString(UTF_8).lines().map(Json::parse).toList();
  }

  @Test
  void bothKindsOfClientAreServed() throws IOException {
    List<JsonNode> handshaken = converse(initialize("2025-06-18"), toolCall("notes_echo", NOTE));
    assertEquals(2, handshaken.size());
    assertEquals("2025-06-18", handshaken.get(0).at("/result/protocolVersion").asText());
    assertEquals(Json.tree(NOTE), handshaken.get(1).at("/result/structuredContent"));

    List<JsonNode> stateless = converse(withMeta(toolCall("notes_echo", NOTE), STATELESS));
    assertEquals(Json.tree(NOTE), stateless.get(0).at("/result/structuredContent"));
    assertEquals("complete", stateless.get(0).at("/result/resultType").asText());
  }

  @Test
  void aByteOrderMarkBlankLinesAndCarriageReturnsChangeNothing() throws IOException {
    Object hello = initialize("2025-11-25");
    Object call = toolCall("notes_echo", NOTE);
    assertEquals(converse(hello, call), converse("\uFEFF" + hello + "\r", "\r", call + "\r", ""));
  }

  @Test
  void aBadLineGetsAnErrorAndTheNextIsServed() throws IOException {
    List<JsonNode> answers =
        converse(
            "nonsense",
            "[]",
            toolCall("notes_echo", Map.of("text", "x".repeat(2000))),
            request("tools/list", Map.of()),
            request("ping", Map.of()));
    assertEquals(
        List.of(-32700, -32600, -32600, -32600, 0),
        answers.stream().map(answer -> answer.at("/error/code").asInt()).toList());
  }

  @Test
  void aMessageThatIsRefusedUnreadIsAnsweredByItsId() throws IOException {
    String huge = "{\"id\":0,\"text\":\"" + "x".repeat(50_000) + "\"}";
    List<JsonNode> answers =
        converse(
            "{\"id\":1,\"params\":" + huge + "}",
            "{\"params\":" + huge + ",\"id\":\"last\"}",
            "{\"params\":" + "[".repeat(300) + "]".repeat(300) + ",\"id\":3}",
            "{\"method\":\"a\",\"method\":\"b\",\"id\":4}",
            "{\"id\":5,\"params\":",
            "{\"params\":" + huge + "}",
            request("ping", Map.of()).put("id", 7));
    assertEquals(
        List.of("1", "last", "3", "4", "5", "", "7"),
        answers.stream().map(answer -> answer.path("id").asText()).toList());
    assertEquals(6, answers.stream().filter(answer -> answer.has("error")).count());
  }

  @Test
  void aCancelledRequestStopsAndGetsNoAnswer() throws IOException {
    List<JsonNode> answers =
        converse(
            withMeta(toolCall("rows_wait", Map.of()), STATELESS).put("id", "slow"),
            withMeta(toolCall("notes_echo", NOTE), STATELESS).put("id", "quick"),
            notification("notifications/cancelled", Map.of("requestId", "slow")));
    assertEquals(List.of("quick"), answers.stream().map(a -> a.get("id").asText()).toList());
  }

  @Test
  void theRevisionWithBatchesGetsThem() throws IOException {
    String batch = Json.write(List.of(request("ping", Map.of()), toolCall("notes_echo", NOTE)));
    JsonNode answers = converse(initialize("2025-03-26"), batch).get(1);
    assertEquals(Json.tree(NOTE), answers.at("/1/result/structuredContent"));
  }
}
