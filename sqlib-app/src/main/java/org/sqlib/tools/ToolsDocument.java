package org.sqlib.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.jena.query.QueryType;
import org.sqlib.json.Json;
import org.sqlib.operation.Problem;
import org.sqlib.publishing.Tool;
import org.sqlib.results.ResultFormat;
import org.sqlib.store.Entity;

/** The OpenAPI 3.1 document of one library's tools. */
final class ToolsDocument {
  private static final JsonNode COMPONENTS =
      Json.parse(
          """
          {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
           "schemas": {
            "Term": {"type": "object", "required": ["type", "value"], "properties": {
              "type": {"type": "string", "enum": ["uri", "literal", "bnode", "triple"]},
              "value": {"description": "A string, or for a triple its three terms"},
              "datatype": {"type": "string"},
              "xml:lang": {"type": "string"}}},
            "Head": {"type": "object", "properties": {
              "vars": {"type": "array", "items": {"type": "string"}}}},
            "Truth": {"type": "object", "required": ["boolean"], "properties": {
              "head": {"$ref": "#/components/schemas/Head"},
              "boolean": {"type": "boolean"}}},
            "Problem": {"type": "object", "required": ["code", "detail"], "properties": {
              "status": {"type": "integer"},
              "code": {"type": "string"},
              "detail": {"type": "string"},
              "parameter": {"type": "string"}}}}}
          """);

  private ToolsDocument() {}

  static ObjectNode of(Entity library, List<Tool> tools) {
    ObjectNode document = Json.object().put("openapi", "3.1.0");
    ObjectNode info = document.putObject("info").put("title", library.name()).put("version", "1");
    if (library.text("description") != null) {
      info.put("description", library.text("description"));
    }
    ObjectNode paths = document.putObject("paths");
    for (Tool tool : tools) {
      ObjectNode path = paths.putObject(pathOf(tool));
      if (!tool.writes()) {
        path.set("get", get(tool));
      }
      path.set("post", post(tool));
    }
    document.set("components", COMPONENTS);
    document.putArray("security").add(Json.object()).addObject().putArray("bearer");
    return document;
  }

  static String pathOf(Tool tool) {
    return "/tools/" + tool.slug() + "/" + tool.name();
  }

  static List<ResultFormat> formatsOf(Tool tool) {
    return Arrays.stream(ResultFormat.values())
        .filter(format -> tool.shape().answers() != QueryType.UNKNOWN)
        .filter(format -> format.isForGraphs() == tool.shape().givesGraph())
        .toList();
  }

  private static ObjectNode get(Tool tool) {
    ArrayNode parameters = Json.MAPPER.createArrayNode();
    for (Map.Entry<String, JsonNode> argument :
        tool.inputSchema().path("properties").properties()) {
      ObjectNode parameter = addParameter(parameters, argument.getKey(), argument.getValue());
      parameter.put("required", !tool.mayOmit(argument.getKey()));
      if (argument.getValue().has("description")) {
        parameter.set("description", argument.getValue().path("description"));
      }
    }
    return operation(tool, tool.name(), parameters);
  }

  private static ObjectNode post(Tool tool) {
    // No tool has a dot in its name, so this id is free.
    String id = tool.writes() ? tool.name() : tool.name() + ".post";
    ObjectNode operation = operation(tool, id, Json.MAPPER.createArrayNode());
    ObjectNode body = operation.putObject("requestBody").put("required", true);
    addContent(body, "application/json", tool.inputSchema());
    return operation;
  }

  private static ObjectNode operation(Tool tool, String id, ArrayNode parameters) {
    ObjectNode operation =
        Json.object().put("operationId", id).put("description", tool.description());
    if (!tool.tags().isEmpty()) {
      operation.set("tags", Json.tree(tool.tags()));
    }
    addParameter(parameters, ToolServlet.VERSION, type("integer").put("minimum", 1))
        .put("description", "Pins a version of the query");
    List<ResultFormat> formats = formatsOf(tool);
    ObjectNode success = Json.object().put("description", "The answer");
    if (formats.isEmpty()) {
      addContent(success, "application/json", type("object"));
    } else {
      ObjectNode names = type("string");
      formats.forEach(format -> names.withArrayProperty("enum").add(format.shortName()));
      addParameter(parameters, ToolServlet.FORMAT, names).put("description", "Overrides Accept");
      formats.forEach(format -> addContent(success, format.mediaType(), schemaOf(format, tool)));
    }
    if (tool.inputSchema().path("properties").has("offset")
        && tool.shape().answers() == QueryType.SELECT) {
      ObjectNode headers = success.putObject("headers");
      headers
          .putObject("Link")
          .put("description", "The next and previous pages")
          .set("schema", type("string"));
      headers
          .putObject(PageLinks.NEXT_OFFSET)
          .put("description", "Absent on the last page")
          .set("schema", type("integer"));
    }
    operation.set("parameters", parameters);
    ObjectNode responses = operation.putObject("responses").set("200", success);
    addContent(
        responses.putObject("default").put("description", "An error"),
        Problem.MEDIA_TYPE,
        reference("Problem"));
    return operation;
  }

  private static JsonNode schemaOf(ResultFormat format, Tool tool) {
    if (format != ResultFormat.JSON) {
      return type(format == ResultFormat.JSON_LD ? "object" : "string");
    }
    if (tool.shape().answers() == QueryType.ASK) {
      return reference("Truth");
    }
    ObjectNode row = type("object");
    tool.shape()
        .columns()
        .forEach(column -> row.withObjectProperty("properties").set(column, reference("Term")));
    if (tool.shape().columns().isEmpty()) {
      row.set("additionalProperties", reference("Term"));
    }
    ObjectNode results = holding(type("object"), "bindings", type("array").set("items", row));
    return holding(holding(type("object"), "head", reference("Head")), "results", results);
  }

  private static ObjectNode holding(ObjectNode object, String name, JsonNode schema) {
    object.withObjectProperty("properties").set(name, schema);
    object.withArrayProperty("required").add(name);
    return object;
  }

  private static ObjectNode addParameter(ArrayNode parameters, String name, JsonNode schema) {
    return parameters.addObject().put("name", name).put("in", "query").set("schema", schema);
  }

  private static void addContent(ObjectNode holder, String mediaType, JsonNode schema) {
    holder.withObjectProperty("content").putObject(mediaType).set("schema", schema);
  }

  private static ObjectNode type(String name) {
    return Json.object().put("type", name);
  }

  private static ObjectNode reference(String name) {
    return Json.object().put("$ref", "#/components/schemas/" + name);
  }
}
