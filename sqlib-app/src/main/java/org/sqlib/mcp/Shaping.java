package org.sqlib.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * How a caller wants a result fitted to its context.
 *
 * @param maxBytes the most UTF-8 bytes of result text
 * @param offset how many rows, or outputs of the transform, to skip
 * @param typed whether terms are SPARQL Results JSON objects rather than compact values
 */
record Shaping(int maxBytes, int offset, @Nullable String transform, boolean typed) {
  private static final String MAX_SIZE = "max_result_size";
  private static final String OFFSET = "result_offset";
  private static final String TRANSFORM = "jq_transform";

  /** For views and programs, so models are not shown it. */
  private static final String TERMS = "result_terms";

  /** A copy of an input schema that also has these arguments. */
  static ObjectNode addTo(ObjectNode inputSchema) {
    ObjectNode schema = inputSchema.deepCopy();
    ObjectNode properties = schema.withObjectProperty("properties");
    properties.putObject(MAX_SIZE).put("type", "integer").put("description", "Bytes");
    properties.putObject(OFFSET).put("type", "integer");
    properties.putObject(TRANSFORM).put("type", "string");
    return schema;
  }

  /** Reads these arguments and removes them. */
  static Shaping takeFrom(ObjectNode arguments, McpSettings settings) {
    int usual = (int) settings.resultSize().toBytes();
    int most = (int) settings.maxResultSize().toBytes();
    int maxBytes = takeNumber(arguments, MAX_SIZE, 1, usual);
    int offset = takeNumber(arguments, OFFSET, 0, 0);
    String program = takeText(arguments, TRANSFORM, "");
    String terms = takeText(arguments, TERMS, "compact");
    if (!terms.equals("compact") && !terms.equals("typed")) {
      throw SqlibException.invalid(TERMS + " must be 'compact' or 'typed'.");
    }
    return new Shaping(
        Math.min(maxBytes, most),
        offset,
        program.isBlank() ? null : program,
        terms.equals("typed"));
  }

  private static String takeText(ObjectNode arguments, String name, String fallback) {
    JsonNode value = arguments.path(name);
    arguments.remove(name);
    if (!value.isTextual() && !isAbsent(value)) {
      throw SqlibException.invalid(name + " must be a string.");
    }
    return value.isTextual() ? value.textValue() : fallback;
  }

  private static int takeNumber(ObjectNode arguments, String name, int least, int fallback) {
    JsonNode value = arguments.path(name);
    arguments.remove(name);
    if (isAbsent(value)) {
      return fallback;
    }
    if (!value.isInt() || value.intValue() < least) {
      throw SqlibException.invalid(
          name + " must be an integer from " + least + " to " + Integer.MAX_VALUE + ".");
    }
    return value.intValue();
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }
}
