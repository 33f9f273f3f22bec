package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sqlib.mcp.ProtocolSchemas.assertConforms;
import static org.sqlib.mcp.WireClient.VERSION;
import static org.sqlib.mcp.WireClient.request;
import static org.sqlib.mcp.WireClient.toolCall;
import static org.sqlib.mcp.WireClient.withMeta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;

@Timeout(90)
class ProtocolTest {
  private static final String SESSIONS = "2025-11-25";
  private static final String STATELESS = "2026-07-28";

  private static SampleServer server;
  private static WireClient client;

  @BeforeAll
  static void start() {
    server = new SampleServer(TestDatabases.create(), Map.of());
    client = WireClient.at(server.uri("/mcp"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static void assertError(int status, int code, HttpResponse<String> response) {
    assertEquals(status, response.statusCode(), response.body());
    assertEquals(code, WireClient.message(response).at("/error/code").asInt(), response.body());
    assertFalse(response.body().contains("Exception"), response.body());
  }

  @Test
  void messagesConformToTheSchemaOfTheirRevision() throws IOException {
    assertConforms(
        SESSIONS, "InitializeResult", client.ask(WireClient.initialize(SESSIONS)).get("result"));
    assertConforms(
        STATELESS,
        "DiscoverResultResponse",
        client.stateless().ask(request("server/discover", Map.of())));
    for (WireClient speaker : List.of(client.inSession(), client.stateless())) {
      String revision = speaker.headers().get(VERSION);
      JsonNode listing = speaker.ask(request("tools/list", Map.of()));
      assertConforms(revision, "JSONRPCResultResponse", listing);
      assertConforms(revision, "ListToolsResult", listing.get("result"));
      assertConforms(revision, "CallToolResult", speaker.call("rows_count", Map.of("count", 2)));
      assertConforms(revision, "CallToolResult", speaker.call("rows_count", Map.of()));
      assertConforms(revision, "JSONRPCErrorResponse", speaker.ask(toolCall("nothing", Map.of())));
      assertConforms(
          revision, "JSONRPCErrorResponse", WireClient.message(speaker.send("POST", "{")));
    }
    try (Stream<String> stream = client.stateless().listen()) {
      JsonNode first = WireClient.events(stream).findFirst().orElseThrow();
      assertConforms(STATELESS, "SubscriptionsAcknowledgedNotification", first);
    }
    assertThrows(
        AssertionError.class, () -> assertConforms(STATELESS, "ListToolsResult", Json.object()));
  }

  @Test
  void initializeAgreesOnARevision() {
    Map.of("2025-03-26", "2025-03-26", "2025-06-18", "2025-06-18", "1999-01-01", SESSIONS)
        .forEach(
            (asked, agreed) ->
                assertEquals(
                    agreed,
                    client
                        .ask(WireClient.initialize(asked))
                        .at("/result/protocolVersion")
                        .asText()));
    assertError(400, -32602, client.post(request("initialize", Map.of())));
  }

  @Test
  void anUnknownRevisionIsRefusedWithTheKnownOnes() throws IOException {
    ObjectNode list = request("tools/list", Map.of());
    assertError(400, -32022, client.inSession().with(VERSION, "1999-01-01").post(list));
    var refusal = client.with(VERSION, "2099-01-01").post(withMeta(list, "2099-01-01"));
    assertError(400, -32022, refusal);
    assertConforms(STATELESS, "UnsupportedProtocolVersionError", WireClient.message(refusal));
  }

  @Test
  void statelessHeadersMustMirrorTheBody() {
    String body = withMeta(toolCall("notes_echo", Map.of("text", "a")), STATELESS).toString();
    WireClient right =
        client.stateless().with("Mcp-Method", "tools/call").with("Mcp-Name", "notes_echo");
    HttpResponse<String> answer = right.send("POST", body);
    assertEquals(200, answer.statusCode());
    assertTrue(answer.headers().firstValue(WireClient.SESSION).isEmpty());
    assertEquals(
        200, right.with("Mcp-Name", "=?base64?bm90ZXNfZWNobw==?=").send("POST", body).statusCode());
    for (String header : List.of(VERSION, "Mcp-Method", "Mcp-Name")) {
      assertError(400, -32020, right.with(header, null).send("POST", body));
      assertError(400, -32020, right.with(header, SESSIONS).send("POST", body));
    }
    assertEquals(405, right.send("GET", "").statusCode());
    assertEquals(405, right.send("DELETE", "").statusCode());
  }

  @Test
  void anUnknownMethodIsNotALostSession() {
    assertError(200, -32601, client.inSession().post(request("nothing", Map.of())));
    assertError(200, -32601, client.inSession().post(request("subscriptions/listen", Map.of())));
    assertError(404, -32601, client.stateless().post(request("nothing", Map.of())));
  }

  @Test
  void malformedMessagesGetJsonRpcErrors() {
    WireClient session = client.inSession();
    for (String text : List.of("", "{", "nonsense", "{} {}")) {
      assertError(400, -32700, session.send("POST", text));
    }
    for (String text :
        List.of(
            "{}",
            "null",
            "[]",
            "[" + request("ping", Map.of()) + "]",
            "{\"jsonrpc\":\"1.0\",\"id\":1,\"method\":\"ping\"}",
            "{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}",
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":7}",
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":[]}")) {
      assertError(400, -32600, session.send("POST", text));
    }
    assertError(200, -32602, session.post(request("tools/call", Map.of())));
    assertError(200, -32602, session.post(toolCall("notes_echo", "text")));
    assertError(200, -32602, session.post(request("tools/list", Map.of("cursor", "x"))));
    assertError(
        413,
        -32600,
        session.post(
            toolCall("notes_echo", Map.of("text", "x".repeat(SampleServer.MAX_REQUEST_BYTES)))));
    assertError(413, -32600, session.send("POST", "[".repeat(5000)));
    assertError(415, -32600, session.with("Content-Type", "text/plain").send("POST", "{}"));
    assertError(415, -32600, session.with("Content-Type", null).send("POST", "{}"));
    assertError(405, -32600, session.send("PUT", "{}"));
  }

  @Test
  void noMangledMessageIsAServerError() {
    Random random = new Random(4);
    List<JsonNode> junk =
        Json.parse(
                "[null, true, -1, 1.5, 1e99, \"\", \"\\u0000\", \"\\ud800\", [], [{}], {}, {\"a\": null}]")
            .valueStream()
            .toList();
    WireClient session = client.inSession();
    List<ObjectNode> samples =
        List.of(
            WireClient.initialize(SESSIONS)
                .set(
                    "params",
                    Json.parse(
                        "{\"protocolVersion\":\"x\",\"capabilities\":{\"extensions\":{\"a\":{\"b\":1}}}}")),
            toolCall("rows_count", Map.of("count", 2, "max_result_size", 200, "result_offset", 1)),
            toolCall("notes_update", Map.of("id", "a", "version", 1, "body", Map.of("text", "t"))),
            WireClient.notification("notifications/cancelled", Map.of("requestId", 9)),
            request("tools/list", Map.of("cursor", "1")));
    for (int round = 0; round < 400; round++) {
      ObjectNode sample = samples.get(random.nextInt(samples.size()));
      boolean stateless = random.nextBoolean();
      ObjectNode message = stateless ? withMeta(sample, STATELESS) : sample.deepCopy();
      List<ObjectNode> objects = new ArrayList<>(List.of(message));
      for (int i = 0; i < objects.size(); i++) {
        objects
            .get(i)
            .valueStream()
            .filter(JsonNode::isObject)
            .forEach(o -> objects.add((ObjectNode) o));
      }
      objects.removeIf(ObjectNode::isEmpty);
      ObjectNode victim = objects.get(random.nextInt(objects.size()));
      String field = List.copyOf(victim.properties()).get(random.nextInt(victim.size())).getKey();
      victim.set(field, junk.get(random.nextInt(junk.size())));
      WireClient sender =
          stateless
              ? client
                  .stateless()
                  .with("Mcp-Method", sample.get("method").asText())
                  .with("Mcp-Name", sample.at("/params/name").textValue())
              : sample.get("method").asText().equals("initialize") ? client : session;
      String text = message.toString().replace("\ud800", "\\ud800");
      HttpResponse<String> response = sender.send("POST", text);
      assertTrue(
          response.statusCode() < 500 && !response.body().matches("(?is).*internal.*"),
          text + " gave " + response.body());
    }
  }

  @Test
  void theRevisionWithBatchesGetsThem() {
    String batch =
        Json.write(
            List.of(
                request("ping", Map.of()).put("id", "a"),
                WireClient.notification("notifications/initialized", Map.of()),
                Map.of("id", 5),
                toolCall("notes_echo", Map.of("text", "b")).put("id", "b")));
    JsonNode answers = WireClient.message(client.inSession("2025-03-26").send("POST", batch));
    assertEquals(
        List.of("a", "5", "b"), answers.valueStream().map(a -> a.get("id").asText()).toList());
    assertEquals(-32600, answers.at("/1/error/code").asInt());
    assertEquals("b", answers.at("/2/result/structuredContent/text").asText());
  }
}
