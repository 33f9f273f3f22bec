package org.sqlib.publishing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.library.EntityObserver;
import org.sqlib.library.LibraryKind;
import org.sqlib.query.QueryContent;
import org.sqlib.query.ToolDefinition;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.VersionCheck;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Rows;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/**
 * Checks a tool when its version is saved, and keeps a library's tool names usable and distinct.
 */
public final class ToolChecks implements VersionCheck, EntityObserver {
  private final Store store;

  ToolChecks(Store store) {
    this.store = store;
  }

  @Override
  public QueryContent check(
      Entity query, SparqlTemplate template, QueryContent content, @Nullable QueryContent current) {
    Shape shape = Shape.of(template, content.writes());
    return content.withTool(
        toStore(query, shape, content.tool(), current == null ? null : current.tool()));
  }

  /** The tool for a new version: the one that was sent, or else the current version's. */
  public @Nullable ToolDefinition toStore(
      Entity entity, Shape shape, @Nullable ToolDefinition sent, @Nullable ToolDefinition current) {
    ToolDefinition tool = sent == null ? current : sent;
    if (tool == null) {
      return null;
    }
    Entity library = libraryOf(entity);
    try {
      Signature signature = Signature.of(tool, shape, LibraryKind.prefixesOf(library));
      checkLength(tool.name(), library);
      return frozen(signature);
    } catch (SqlibException e) {
      throw sent != null
          ? e
          : SqlibException.invalid(
              "The current version's tool carries over, and does not fit this one. Send a new"
                  + " 'tool' with it. "
                  + e.detail());
    }
  }

  @Override
  public void checkPromotion(Entity entity, Version version) {
    String name = Catalogue.publishedName(version).orElse(null);
    if (name == null) {
      return;
    }
    List<Version> rivals =
        store.withRows(
            rows -> {
              rows.entities().lockNames("tools of " + entity.scopeId());
              return rows.versions().currentMentioning(entity.scopeId(), '"' + name + '"');
            });
    for (Version rival : rivals) {
      if (!rival.entityId().equals(entity.id())
          && Catalogue.publishedName(rival).equals(Optional.of(name))) {
        throw new SqlibException(
            ErrorCode.CONFLICT,
            "%s already publishes a tool named '%s'. Choose another name."
                .formatted(rival.entityId(), name));
      }
    }
    checkLength(name, libraryOf(entity));
  }

  /** A longer slug must leave room for the names that are already published. */
  @Override
  public void changed(Rows rows, Change change) {
    Entity library = change.entity();
    if (change.action() == Action.UPDATE && library.kind().equals(LibraryKind.NAMING.kind())) {
      for (Version version : rows.versions().currentMentioning(library.id(), "\"tool\"")) {
        Catalogue.publishedName(version).ifPresent(name -> checkLength(name, library));
      }
    }
  }

  private Entity libraryOf(Entity entity) {
    return store
        .entity(entity.scopeId())
        .orElseThrow(
            () -> new SqlibException(ErrorCode.CONFLICT, "The library was deleted meanwhile."));
  }

  private static void checkLength(String name, Entity library) {
    int max = Tool.maxNameLength(library);
    if (name.length() > max) {
      throw SqlibException.invalid(
          "With the slug '%s', MCP clients take tool names of at most %d characters. Shorten '%s', or the slug."
              .formatted(library.slug(), max, name));
    }
  }

  /**
   * Spells out what depends on a prefix that the version has not frozen, and the library can
   * change.
   */
  private static ToolDefinition frozen(Signature signature) {
    Map<String, String> unfrozen = new HashMap<>(signature.prefixes);
    unfrozen.keySet().removeAll(signature.shape.prefixes().keySet());
    JsonNode tool = Json.tree(signature.definition);
    for (ToolParameter parameter : signature.byVariable.values()) {
      ObjectNode fields = (ObjectNode) tool.path("params").path(parameter.variable.getName());
      Kind kind = parameter.definition.kind();
      for (String field : List.of("default", "enum")) {
        if (fields.has(field) && (kind == Kind.IRI || kind == Kind.TERM)) {
          fields.set(field, frozen(fields.path(field), parameter, unfrozen));
        }
      }
      String datatype = fields.path("datatype").asText();
      unfrozen.forEach(
          (prefix, namespace) -> {
            if (datatype.startsWith(prefix + ":") && !datatype.startsWith(prefix + "://")) {
              fields.put(
                  "datatype", "<" + namespace + datatype.substring(prefix.length() + 1) + ">");
            }
          });
    }
    return Json.bind(tool, ToolDefinition.class);
  }

  private static JsonNode frozen(
      JsonNode value, ToolParameter parameter, Map<String, String> unfrozen) {
    if (value.isArray()) {
      ArrayNode values = Json.MAPPER.createArrayNode();
      value.forEach(element -> values.add(frozen(element, parameter, unfrozen)));
      return values;
    }
    String text = value.asText();
    boolean usesOne =
        unfrozen.keySet().stream()
            .anyMatch(
                prefix -> text.startsWith(prefix + ":") || text.contains("^^" + prefix + ":"));
    return usesOne ? parameter.spelledOut(value) : value;
  }
}
