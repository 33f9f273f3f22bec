package org.sqlib.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.operation.Operation;
import org.sqlib.rules.RunReport;
import org.sqlib.spi.SqlibException;

/** Derives a tool from an operation: the route's path values and its input are the arguments. */
final class OperationTools {
  private static final String BODY = "body";
  private static final String VERSION = "version";

  private OperationTools() {}

  static McpTool of(Operation operation) {
    List<String> pathNames = operation.route().pathParameters();
    return McpTool.of(
        operation.name(),
        Guide.describe(operation),
        schema(operation, pathNames),
        operation.effect(),
        returns(operation),
        (call, arguments) -> invoke(operation, pathNames, call, arguments));
  }

  private static McpTool.Returns returns(Operation operation) {
    if (operation.responseType() == RunReport.class) {
      return McpTool.Returns.RULE_REPORT;
    }
    return operation.responseType() == Answer.class ? McpTool.Returns.ROWS : McpTool.Returns.WHOLE;
  }

  private static ObjectNode schema(Operation operation, List<String> pathNames) {
    ObjectNode schema = Json.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (String name : pathNames) {
      properties.putObject(name).put("type", name.equals(VERSION) ? "integer" : "string");
      required.add(name);
    }
    ObjectNode input = operation.input().schema();
    if (operation.nestsBody()) {
      properties.set(BODY, input);
      required.add(BODY);
    } else {
      input.path("properties").forEachEntry(properties::set);
      input.path("required").forEach(required::add);
    }
    if (required.isEmpty()) {
      schema.remove("required");
    }
    return schema;
  }

  private static Object invoke(
      Operation operation, List<String> pathNames, Call call, ObjectNode arguments) {
    Map<String, String> pathValues = new HashMap<>();
    for (String name : pathNames) {
      JsonNode value = arguments.path(name);
      if (!value.isTextual() && !value.isIntegralNumber()) {
        String type = name.equals(VERSION) ? "an integer" : "a string";
        throw SqlibException.invalid("Send the argument '" + name + "', as " + type + ".");
      }
      pathValues.put(name, value.asText());
      arguments.remove(name);
    }
    return operation.invoke(
        new Call(call.caller(), pathValues, null, call.cancellation(), call.traceHeaders()),
        operation.nestsBody() ? body(arguments) : arguments);
  }

  private static JsonNode body(ObjectNode arguments) {
    JsonNode body = arguments.remove(BODY);
    if (!arguments.isEmpty()) {
      throw SqlibException.invalid(
          "Unknown argument '%s'. The fields to save go inside 'body'."
              .formatted(arguments.fieldNames().next()));
    }
    if (body == null || !body.isObject()) {
      throw SqlibException.invalid("Send the argument 'body', as an object.");
    }
    return body;
  }
}
