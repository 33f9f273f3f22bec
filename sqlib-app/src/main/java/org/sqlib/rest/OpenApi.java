package org.sqlib.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.json.Schemas;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Problem;
import org.sqlib.operation.Route;
import org.sqlib.results.ResultFormat;

/** The OpenAPI 3.1 document, derived from the operations' declarations. */
public final class OpenApi {
  /** A route that a servlet of its own serves. */
  public record OtherRoute(String method, String path, String name, String description) {}

  record ProblemBody(
      int status, String code, String detail, @Nullable Integer line, @Nullable Integer column) {}

  private OpenApi() {}

  static ObjectNode describe(List<Operation> operations, List<OtherRoute> others, String version) {
    ObjectNode document = Json.object().put("openapi", "3.1.0");
    document.putObject("info").put("title", "sqlib").put("version", version);
    // Relative to this document, so that it holds behind any proxy or path prefix.
    document.putArray("servers").addObject().put("url", ".");
    ObjectNode paths = document.putObject("paths");
    for (Operation operation : operations) {
      describe(
          operation, entry(paths, operation.route(), operation.name(), operation.description()));
    }
    for (OtherRoute other : others) {
      entry(paths, new Route(other.method(), other.path(), 200), other.name(), other.description());
    }
    ObjectNode components = document.putObject("components");
    components.putObject("schemas").set("Problem", Schemas.of(ProblemBody.class));
    components
        .putObject("securitySchemes")
        .putObject("bearer")
        .put("type", "http")
        .put("scheme", "bearer");
    document.putArray("security").add(Json.object()).addObject().putArray("bearer");
    return document;
  }

  private static ObjectNode entry(ObjectNode paths, Route route, String name, String description) {
    ObjectNode entry =
        paths.withObjectProperty(route.path()).putObject(route.method().toLowerCase(Locale.ROOT));
    entry.put("operationId", name).put("summary", description);
    entry.putArray("tags").add(name.split("_")[0]);
    ArrayNode parameters = entry.putArray("parameters");
    for (String parameter : route.pathParameters()) {
      String type = parameter.equals("version") ? "integer" : "string";
      addParameter(parameters, parameter, "path", true, Json.object().put("type", type));
    }
    ObjectNode responses = entry.putObject("responses");
    responses.putObject(String.valueOf(route.status())).put("description", "Done");
    ObjectNode failure = responses.putObject("default").put("description", "An error");
    addContent(
        failure, Problem.MEDIA_TYPE, Json.object().put("$ref", "#/components/schemas/Problem"));
    return entry;
  }

  private static void describe(Operation operation, ObjectNode entry) {
    ObjectNode input = operation.input().schema();
    if (operation.route().hasBody()) {
      ObjectNode body = entry.putObject("requestBody").put("required", input.has("required"));
      addContent(body, "application/json", input);
      if (operation.rawInput() != null) {
        JsonNode text = Json.object().put("type", "string");
        operation.rawInput().mediaTypes().forEach(type -> addContent(body, type, text));
      }
    } else {
      for (var field : input.path("properties").properties()) {
        boolean required =
            input.path("required").valueStream().anyMatch(n -> n.asText().equals(field.getKey()));
        addParameter(
            entry.withArrayProperty("parameters"),
            field.getKey(),
            "query",
            required,
            field.getValue());
      }
    }
    int status = operation.route().status();
    ObjectNode success = entry.withObject("/responses").withObjectProperty(String.valueOf(status));
    if (operation.responseType() == Answer.class) {
      for (ResultFormat format : ResultFormat.values()) {
        addContent(success, format.mediaType(), Json.object());
      }
    } else if (status != 204) {
      addContent(success, "application/json", Schemas.of(operation.responseType()));
    }
  }

  private static void addParameter(
      ArrayNode parameters, String name, String in, boolean required, JsonNode schema) {
    parameters
        .addObject()
        .put("name", name)
        .put("in", in)
        .put("required", required)
        .set("schema", schema);
  }

  private static void addContent(ObjectNode holder, String mediaType, JsonNode schema) {
    holder.withObjectProperty("content").putObject(mediaType).set("schema", schema);
  }
}
