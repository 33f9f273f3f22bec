package org.sqlib.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import org.sqlib.json.Json;

/**
 * What {@code initialize} settled: the things that a stateless request says for itself.
 *
 * @param extensions the protocol extensions that the client supports, such as MCP Apps
 */
record Handshake(String revision, Map<?, ?> extensions) {
  private static final int MAX_EXTENSIONS_LENGTH = 4096;

  static Handshake read(JsonNode params) {
    String requested = params.path("protocolVersion").textValue();
    if (requested == null) {
      throw McpException.invalidParams("initialize needs params.protocolVersion, a string.");
    }
    JsonNode declared = params.path("capabilities").path("extensions");
    String extensions = declared.isObject() ? Json.write(declared) : "{}";
    if (extensions.length() > MAX_EXTENSIONS_LENGTH) {
      throw McpException.invalidParams(
          "capabilities.extensions takes at most " + MAX_EXTENSIONS_LENGTH + " characters.");
    }
    return of(Revisions.negotiate(requested), extensions);
  }

  static Handshake of(String revision, String extensionsJson) {
    return new Handshake(revision, Rpc.MAPPER.convertValue(Json.parse(extensionsJson), Map.class));
  }

  /** The {@code _meta} that a stateless client would have sent. */
  Map<String, Object> asMeta() {
    return Map.of(
        MetaKeys.PROTOCOL_VERSION,
        revision,
        MetaKeys.CLIENT_CAPABILITIES,
        extensions.isEmpty() ? Map.of() : Map.of("extensions", extensions));
  }
}
