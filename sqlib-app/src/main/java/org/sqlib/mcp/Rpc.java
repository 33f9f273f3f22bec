package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.operation.Problem;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Reads JSON-RPC messages, and writes failures as JSON-RPC errors. */
final class Rpc {
  /** For the SDK's own types, which the strict mapper would refuse. */
  static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8).build();

  static final McpJsonMapper SDK_MAPPER = new JacksonMcpJsonMapper(MAPPER);

  private static final JsonFactory SKIMMER =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(100_000).build())
          .build();

  private Rpc() {}

  /**
   * A well-formed message from a client.
   *
   * @param id a string or a long; absent when no answer is expected
   * @param method empty for a response, which is ignored since sqlib sends no requests
   */
  record Message(@Nullable Object id, String method, JsonNode params) {
    /** The revision that a stateless request names for itself. */
    @Nullable String revision() {
      return params.path("_meta").path(McpSchema.MetaKeys.PROTOCOL_VERSION).textValue();
    }

    /** The request that this message cancels, if it is a cancellation. */
    @Nullable Object cancelledId() {
      return id == null && method.equals(McpSchema.METHOD_NOTIFICATION_CANCELLED)
          ? asId(params.path("requestId"))
          : null;
    }

    boolean isHandshake() {
      return id != null
          && method.equals(McpSchema.METHOD_INITIALIZE)
          && !Revisions.isStateless(revision());
    }

    /** The parameters as the SDK takes them. A tool's arguments stay a tree, digit for digit. */
    Map<String, Object> fields() {
      Map<String, Object> fields = new HashMap<>();
      params.forEachEntry(
          (name, value) -> {
            if (value.isTextual()) {
              fields.put(name, value.textValue());
            } else if (!value.isNull()) {
              boolean isArguments =
                  name.equals("arguments") && method.equals(McpSchema.METHOD_TOOLS_CALL);
              fields.put(name, isArguments ? value : MAPPER.convertValue(value, Object.class));
            }
          });
      return fields;
    }
  }

  static JsonNode parse(InputStream in) throws IOException {
    JsonNode json;
    try (in) {
      json = Json.parse(in);
    } catch (SqlibException e) {
      throw e.code() == ErrorCode.TOO_LARGE
          ? e
          : new McpException(ErrorCodes.PARSE_ERROR, e.detail());
    }
    if (json.isMissingNode()) {
      throw new McpException(ErrorCodes.PARSE_ERROR, "Send a JSON-RPC message.");
    }
    return json;
  }

  static Message read(JsonNode json) {
    if (!JsonRpc.JSONRPC_VERSION.equals(json.path("jsonrpc").textValue())) {
      throw invalid("Send one JSON object with \"jsonrpc\": \"2.0\".");
    }
    JsonNode params = json.path("params");
    if (!json.has("method") && (json.has("result") || json.has("error"))) {
      return new Message(null, "", params);
    }
    if (!json.path("method").isTextual()) {
      throw invalid("method must be a string.");
    }
    Object id = idOf(json);
    if (id == null && json.has("id")) {
      throw invalid("id must be a string or an integer.");
    }
    if (json.hasNonNull("params") && !params.isObject()) {
      throw invalid("params must be an object.");
    }
    return new Message(id, json.path("method").textValue(), params);
  }

  /** The id to answer to, if the message has one, however malformed the rest is. */
  static @Nullable Object idOf(JsonNode json) {
    return asId(json.path("id"));
  }

  /** The same for a message that was refused unread. It is skimmed, and little of it is kept. */
  static @Nullable Object idIn(InputStream message) {
    try (JsonParser parser = SKIMMER.createParser(new InputStreamReader(message, UTF_8))) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          JsonToken value = parser.nextToken();
          if (parser.currentName().equals("id") && value.isScalarValue()) {
            return asId(MAPPER.readTree(parser));
          }
          parser.skipChildren();
        }
      }
      return null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  static @Nullable Object asId(JsonNode id) {
    return id.isIntegralNumber() && id.canConvertToLong()
        ? (Object) id.longValue()
        : id.textValue();
  }

  static McpException invalid(String message) {
    return new McpException(ErrorCodes.INVALID_REQUEST, message);
  }

  static JSONRPCResponse failure(@Nullable Object id, Throwable failure) {
    return failure instanceof McpException known
        ? JSONRPCResponse.error(id, known.error())
        : failure(id, Problem.of(failure));
  }

  static JSONRPCResponse failure(@Nullable Object id, Problem problem) {
    int code = problem.status() < 500 ? ErrorCodes.INVALID_REQUEST : ErrorCodes.INTERNAL_ERROR;
    return JSONRPCResponse.error(
        id, new JSONRPCError(code, problem.body().path("detail").asText(), problem.body()));
  }
}
