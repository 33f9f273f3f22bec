package org.sqlib.mcp;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.modern.McpSchema;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation.Effect;

/** What a client is shown of a tool, and how it runs. */
record McpTool(
    McpSchema.Tool definition,
    boolean writes,
    Returns returns,
    @Nullable Map<String, Object> resultMeta,
    BiFunction<Call, ObjectNode, Object> handler) {

  /** What is cut to size takes the arguments of {@link Shaping}, which the handler never sees. */
  enum Returns {
    WHOLE,
    ROWS,
    RULE_REPORT
  }

  private static final TypeReference<Map<String, Object>> SCHEMA = new TypeReference<>() {};

  static McpTool of(
      String name,
      String description,
      ObjectNode inputSchema,
      Effect effect,
      Returns returns,
      BiFunction<Call, ObjectNode, Object> handler) {
    boolean writes = effect != Effect.READS;
    ObjectNode input = returns == Returns.WHOLE ? inputSchema : Shaping.addTo(inputSchema);
    var definition =
        McpSchema.Tool.builder(name, Json.MAPPER.convertValue(input, SCHEMA))
            .description(description)
            .annotations(
                new McpSchema.ToolAnnotations(
                    null, !writes, writes ? effect == Effect.CHANGES : null, null, null));
    if (returns == Returns.ROWS) {
      definition.outputSchema(Json.MAPPER.convertValue(CompactResults.SCHEMA, SCHEMA));
    }
    return new McpTool(definition.build(), writes, returns, null, handler);
  }

  /** The same tool with a longer description, and with {@code _meta} for itself and its results. */
  McpTool with(
      String moreDescription, Map<String, Object> meta, @Nullable Map<String, Object> resultMeta) {
    var changed =
        McpSchema.Tool.builder(name(), definition.inputSchema())
            .description(definition.description() + moreDescription)
            .outputSchema(definition.outputSchema())
            .annotations(definition.annotations())
            .meta(meta);
    return new McpTool(changed.build(), writes, returns, resultMeta, handler);
  }

  boolean returnsRows() {
    return returns == Returns.ROWS;
  }

  String name() {
    return definition.name();
  }
}
