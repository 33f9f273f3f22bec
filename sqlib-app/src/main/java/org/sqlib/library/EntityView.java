package org.sqlib.library;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import org.sqlib.access.Caller;
import org.sqlib.json.Json;
import org.sqlib.operation.Revisioned;
import org.sqlib.store.Entity;

/** A head as callers see it: its definition, and what sqlib adds. */
record EntityView(@JsonValue ObjectNode json, long revision) implements Revisioned {
  /** An update may echo these, so that a client can send back what it read. */
  static final Set<String> DERIVED_FIELDS =
      Set.of("id", "currentVersionNumber", "revision", "createdAt", "updatedAt");

  static EntityView of(Caller caller, EntityKind<?> kind, Entity entity) {
    ObjectNode json = Json.object().put("id", entity.id());
    json.setAll(entity.definition());
    kind.conceal(caller, entity, json);
    if (entity.currentVersionId() != null) {
      json.put("currentVersion", entity.currentVersionId());
      json.put("currentVersionNumber", entity.currentVersion());
    }
    json.put("revision", entity.revision());
    json.put("createdAt", entity.createdAt().toString());
    json.put("updatedAt", entity.updatedAt().toString());
    return new EntityView(json, entity.revision());
  }
}
