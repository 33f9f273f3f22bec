package org.sqlib.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** A session with sqlib's MCP door, in raw JSON: an SDK would hide the shapes being checked. */
final class McpConnection {
  private static final String REVISION = "2025-11-25";
  private static final String SESSION = "Mcp-Session-Id";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Map<String, String> headers = new HashMap<>();
  private final URI endpoint;
  private int lastId;

  McpConnection(URI endpoint, String token) {
    if (!token.matches("\\p{Graph}*")) {
      throw SqlibException.invalid("Give the token alone, in ASCII.");
    }
    this.endpoint = endpoint;
    headers.put("Content-Type", "application/json");
    headers.put("Accept", "application/json, text/event-stream");
    if (!token.isEmpty()) {
      headers.put("Authorization", "Bearer " + token);
    }
  }

  /** Answers with the server's capabilities. */
  JsonNode open(Map<String, ?> capabilities) throws InterruptedException {
    var client = Map.of("name", "sqlib-smoke", "version", "1");
    JsonNode result =
        ask(
            "initialize",
            Map.of(
                "protocolVersion", REVISION, "capabilities", capabilities, "clientInfo", client));
    headers.put("MCP-Protocol-Version", REVISION);
    send("POST", Json.write(Map.of("jsonrpc", "2.0", "method", "notifications/initialized")));
    return result.path("capabilities");
  }

  /** The result, which is a missing node after a JSON-RPC error. */
  JsonNode ask(String method, Map<String, ?> params) throws InterruptedException {
    var request = Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params);
    HttpResponse<String> response = send("POST", Json.write(request));
    boolean isJson = response.headers().firstValue("Content-Type").orElse("").contains("json");
    JsonNode body = isJson ? Json.parse(response.body()) : Json.object();
    if (!body.has("result") && !body.has("error")) {
      throw SqlibException.invalid(
          "%s answered %d, and not in MCP. %s"
              .formatted(
                  endpoint,
                  response.statusCode(),
                  body.path("detail").asText("Name the endpoint, such as /mcp.")));
    }
    response.headers().firstValue(SESSION).ifPresent(id -> headers.put(SESSION, id));
    return body.path("result");
  }

  void end() throws InterruptedException {
    send("DELETE", "");
  }

  private HttpResponse<String> send(String method, String body) throws InterruptedException {
    var request =
        HttpRequest.newBuilder(endpoint)
            .timeout(PATIENCE)
            .method(method, BodyPublishers.ofString(body));
    headers.forEach(request::header);
    try {
      return http.send(request.build(), BodyHandlers.ofString());
    } catch (IOException e) {
      throw new SqlibException(ErrorCode.UNAVAILABLE, "No answer from " + endpoint + ".", e);
    }
  }
}
