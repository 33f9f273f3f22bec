package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.sqlib.json.Json;
import org.sqlib.spi.kit.Prerequisites;

/** Checks messages against the protocol's own JSON Schemas. */
final class ProtocolSchemas {
  private static final JsonSchemaValidator VALIDATOR = new DefaultJsonSchemaValidator();

  private ProtocolSchemas() {}

  static void assertConforms(String revision, String definition, JsonNode message)
      throws IOException {
    String text = Files.readString(Prerequisites.sharedData("mcp-schema/" + revision + ".json"));
    ObjectNode schema = (ObjectNode) Json.parse(text);
    assertTrue(schema.get("$defs").has(definition), definition);
    assertMatches(schema.put("$ref", "#/$defs/" + definition), message);
  }

  @SuppressWarnings("unchecked")
  static void assertMatches(JsonNode schema, JsonNode value) {
    var verdict = VALIDATOR.validate(Rpc.MAPPER.convertValue(schema, Map.class), value);
    assertTrue(verdict.valid(), () -> verdict.errorMessage() + " in " + value);
  }
}
