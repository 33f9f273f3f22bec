package org.sqlib.publishing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.ToolDefinition.Parameter;
import org.sqlib.sparql.JsonTerms;
import org.sqlib.sparql.Terms;

/** The JSON Schema of a tool's arguments, which MCP and OpenAPI share. */
final class InputSchemas {
  private InputSchemas() {}

  static ObjectNode of(Signature signature) {
    ObjectNode schema = Json.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (ToolParameter parameter : signature.offered()) {
      properties.set(parameter.name, of(parameter.definition));
      if (parameter.isRequired()) {
        schema.withArrayProperty("required").add(parameter.name);
      }
    }
    Pages pages = signature.pages;
    if (pages.hasLimit()) {
      properties.set(Pages.LIMIT, count(pages.defaultLimit()).put("maximum", pages.maxLimit()));
    }
    if (pages.hasOffset()) {
      properties.set(Pages.OFFSET, count(pages.defaultOffset()));
    }
    if (pages.numbered()) {
      properties
          .putObject(Pages.PAGE)
          .put("type", "integer")
          .put("minimum", 1)
          .put("description", "In place of offset");
    }
    return schema.put("additionalProperties", false);
  }

  private static ObjectNode count(long defaultValue) {
    return Json.object().put("type", "integer").put("default", defaultValue).put("minimum", 0);
  }

  private static ObjectNode of(Parameter parameter) {
    List<String> notes = new ArrayList<>();
    if (parameter.description() != null) {
      notes.add(parameter.description());
    }
    ObjectNode value = value(parameter, notes);
    ObjectNode schema =
        parameter.isList() ? Json.object().put("type", "array").set("items", value) : value;
    JsonNode defaultValue = parameter.defaultValue();
    if (defaultValue != null && parameter.isList()) {
      schema.set(
          "default",
          typed(parameter, defaultValue.isArray() ? defaultValue : List.of(defaultValue)));
    } else if (defaultValue != null) {
      schema.set("default", typed(parameter, List.of(defaultValue)).path(0));
    }
    return notes.isEmpty() ? schema : schema.put("description", String.join(" ", notes));
  }

  private static ObjectNode value(Parameter parameter, List<String> notes) {
    ObjectNode schema = Json.object().put("type", typeOf(parameter.kind()));
    boolean isPlainText =
        parameter.kind() == Kind.STRING
            || parameter.template() != null
            || parameter.language() != null;
    if (parameter.kind() == Kind.DATE || parameter.kind() == Kind.DATE_TIME) {
      schema.put("format", parameter.kind() == Kind.DATE ? "date" : "date-time");
    } else if (!isPlainText && parameter.allowed() == null) {
      switch (parameter.kind()) {
        case IRI -> notes.add("(IRI or prefixed name)");
        case LANG_STRING -> notes.add("(text@language)");
        case TERM -> notes.add("(SPARQL term: <iri>, prefix:name, \"text\", \"text\"@en, 42)");
        default -> {}
      }
    }
    if (parameter.allowed() != null) {
      schema.set("enum", typed(parameter, parameter.allowed()));
    }
    if (parameter.examples() != null) {
      schema.set("examples", Json.tree(parameter.examples()));
    }
    bound("minimum", parameter.minimum(), parameter, schema, notes);
    bound("maximum", parameter.maximum(), parameter, schema, notes);
    if (parameter.pattern() != null) {
      // Flags, POSIX classes and the like are RE2's own, and would break a client's validator.
      boolean isPortable = !parameter.pattern().matches("(?s).*(\\(\\?[^:]|\\[:|\\\\[pPQAzx]).*");
      if (isPlainText && isPortable) {
        schema.put("pattern", "^(?:" + parameter.pattern() + ")$");
      } else {
        notes.add("(must match " + parameter.pattern() + ")");
      }
    }
    return schema;
  }

  private static void bound(
      String keyword,
      @Nullable JsonNode bound,
      Parameter parameter,
      ObjectNode schema,
      List<String> notes) {
    if (bound != null && typeOf(parameter.kind()).equals("string")) {
      notes.add("(" + keyword + " " + bound.asText() + ")");
    } else if (bound != null) {
      schema.set(keyword, typed(parameter, List.of(bound)).path(0));
    }
  }

  /** An author may write 5 as "5", or the reverse; a schema must keep to its own type. */
  private static JsonNode typed(Parameter parameter, Iterable<JsonNode> values) {
    var typed = Json.MAPPER.createArrayNode();
    for (JsonNode value : values) {
      switch (parameter.kind()) {
        case INTEGER, DECIMAL, NUMBER -> typed.add(new BigDecimal(value.asText()));
        case BOOLEAN -> typed.add(value.asBoolean());
        default ->
            typed.add(value.isObject() ? Terms.write(JsonTerms.read(value)) : value.asText());
      }
    }
    return typed;
  }

  private static String typeOf(Kind kind) {
    return switch (kind) {
      case INTEGER -> "integer";
      case DECIMAL, NUMBER -> "number";
      case BOOLEAN -> "boolean";
      default -> "string";
    };
  }
}
