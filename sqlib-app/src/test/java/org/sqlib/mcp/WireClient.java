package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;

/** Speaks MCP over HTTP by hand, so that tests can see and bend every header. */
public record WireClient(URI uri, Map<String, String> headers) {
  public static final String SESSION = "Mcp-Session-Id";
  public static final String VERSION = "MCP-Protocol-Version";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public static WireClient at(URI uri) {
    return new WireClient(
        uri,
        Map.of(
            "Content-Type", "application/json", "Accept", "application/json, text/event-stream"));
  }

  public WireClient movedTo(URI other) {
    return new WireClient(other, headers);
  }

  public WireClient with(String header, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(headers);
    changed.compute(header, (name, old) -> value);
    return new WireClient(uri, changed);
  }

  public WireClient stateless() {
    return with(VERSION, Revisions.STATELESS);
  }

  public WireClient inSession() {
    return inSession("2025-11-25");
  }

  public WireClient inSession(String revision) {
    HttpResponse<String> welcome = post(initialize(revision));
    assertEquals(200, welcome.statusCode(), welcome.body());
    return with(SESSION, welcome.headers().firstValue(SESSION).orElseThrow())
        .with(VERSION, revision);
  }

  public static ObjectNode initialize(String revision) {
    return request(
        "initialize",
        Map.of(
            "protocolVersion", revision,
            "capabilities", Map.of(),
            "clientInfo", Map.of("name", "test", "version", "1")));
  }

  public static ObjectNode request(String method, Object params) {
    ObjectNode message = notification(method, params);
    return message.put("id", 1);
  }

  public static ObjectNode notification(String method, Object params) {
    return Json.object()
        .put("jsonrpc", "2.0")
        .put("method", method)
        .set("params", Json.tree(params));
  }

  public static ObjectNode toolCall(String name, Object arguments) {
    return request("tools/call", Map.of("name", name, "arguments", arguments));
  }

  public static ObjectNode withMeta(ObjectNode message, String revision) {
    ObjectNode copy = message.deepCopy();
    copy.withObjectProperty("params")
        .putObject("_meta")
        .put("io.modelcontextprotocol/protocolVersion", revision)
        .putObject("io.modelcontextprotocol/clientCapabilities");
    return copy;
  }

  /** Adds what the stateless revision asks of a request, if this client speaks it. */
  private HttpRequest prepare(ObjectNode message) {
    if (!Revisions.STATELESS.equals(headers.get(VERSION))) {
      return build("POST", message.toString());
    }
    return with("Mcp-Method", message.path("method").asText())
        .with("Mcp-Name", message.at("/params/name").asText(message.at("/params/uri").textValue()))
        .build("POST", withMeta(message, Revisions.STATELESS).toString());
  }

  public HttpResponse<String> post(ObjectNode message) {
    return exchange(prepare(message), BodyHandlers.ofString());
  }

  public HttpResponse<String> send(String method, String body) {
    return exchange(build(method, body), BodyHandlers.ofString());
  }

  /** Cancelling the future hangs up. */
  CompletableFuture<HttpResponse<String>> begin(ObjectNode message) {
    return HTTP.sendAsync(prepare(message), BodyHandlers.ofString());
  }

  /** Returns once the headers are in. Closing the lines hangs up. */
  public Stream<String> open(ObjectNode message) {
    return exchange(prepare(message), BodyHandlers.ofLines()).body();
  }

  /** The stream of change notices, in this client's revision. */
  public Stream<String> listen() {
    if (headers.containsKey(SESSION)) {
      HttpResponse<Stream<String>> stream = exchange(build("GET", ""), BodyHandlers.ofLines());
      assertEquals(200, stream.statusCode());
      return stream.body();
    }
    return open(
        request("subscriptions/listen", Map.of("notifications", Map.of("toolsListChanged", true))));
  }

  public static Stream<JsonNode> events(Stream<String> lines) {
    return lines
        .filter(line -> line.startsWith("data: "))
        .map(line -> Json.parse(line.substring(6)));
  }

  public static JsonNode message(HttpResponse<String> response) {
    boolean streamed =
        response.headers().firstValue("Content-Type").orElse("").startsWith("text/event-stream");
    return streamed
        ? events(response.body().lines()).findFirst().orElseThrow()
        : Json.parse(response.body());
  }

  public JsonNode ask(ObjectNode request) {
    return message(post(request));
  }

  public JsonNode call(String tool, Object arguments) {
    JsonNode response = ask(toolCall(tool, arguments));
    assertEquals(true, response.has("result"), response::toString);
    return response.get("result");
  }

  /** The JSON text of a call that must succeed. */
  public JsonNode succeed(String tool, Object arguments) {
    JsonNode result = call(tool, arguments);
    assertEquals(false, result.path("isError").asBoolean(), result::toString);
    return Json.parse(text(result));
  }

  /** The problem of a call that must fail. */
  public JsonNode fail(String tool, Object arguments) {
    JsonNode result = call(tool, arguments);
    assertEquals(true, result.path("isError").asBoolean(), result::toString);
    return Json.parse(text(result));
  }

  public static String text(JsonNode result) {
    return result.at("/content/0/text").asText();
  }

  public JsonNode tools() {
    return ask(request("tools/list", Map.of())).at("/result/tools");
  }

  public List<String> toolNames() {
    return tools().valueStream().map(tool -> tool.get("name").asText()).toList();
  }

  public JsonNode tool(String name) {
    return tools()
        .valueStream()
        .filter(t -> t.get("name").asText().equals(name))
        .findAny()
        .orElseThrow();
  }

  public String guide() {
    return at(uri).ask(initialize("2025-11-25")).at("/result/instructions").asText();
  }

  private HttpRequest build(String method, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri)
            .method(
                method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
    headers.forEach(request::header);
    return request.build();
  }

  private static <T> HttpResponse<T> exchange(HttpRequest request, HttpResponse.BodyHandler<T> as) {
    try {
      return HTTP.send(request, as);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
