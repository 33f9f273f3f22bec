package org.sqlib.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.json.Json;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows.Head;

/**
 * What is particular to one kind of entity. Storage, listing, paging, If-Match, references and
 * grants are the same for all, in {@link Entities}.
 *
 * @param <D> the record that creates one
 */
public interface EntityKind<D> {
  /** A checked head, and the entities that it keeps from being deleted. */
  record Defined(Head head, Set<String> references) {}

  Naming naming();

  Class<D> definitionType();

  /** Checks a new or changed head, and that the caller may make it. Runs in the transaction. */
  Defined define(Caller caller, D definition, @Nullable Entity existing);

  /** Refuses, with a better message than "unknown field", a field that belongs elsewhere. */
  default void explainMisplaced(JsonNode definition) {}

  /** Reads a definition strictly. */
  default D read(JsonNode definition) {
    explainMisplaced(definition);
    return Json.bind(definition, definitionType());
  }

  /** Whether entities of this kind belong to a library. */
  default boolean isMember() {
    return true;
  }

  /** Refuses a caller who may not change or delete the entity. */
  default void requireChangeable(Caller caller, Entity entity) {
    Lookup.require(caller, LibraryRight.WRITE, entity.scopeId());
  }

  /** Removes from a copy of the definition what this caller may not see. */
  default void conceal(Caller caller, Entity entity, ObjectNode definition) {}

  default String createDescription() {
    return "Create a " + naming().noun() + ".";
  }

  /** Whether one can refer to another of its kind, and so come to be referred to by it. */
  default boolean mayFormCircles() {
    return false;
  }
}
