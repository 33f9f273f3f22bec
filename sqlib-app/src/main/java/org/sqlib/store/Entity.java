package org.sqlib.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The mutable head of anything in the library, as it stood at one revision.
 *
 * @param libraryId absent for libraries and backends
 * @param definition what it was created with, as later updated; shared, so never change it
 */
public record Entity(
    String id,
    String kind,
    @Nullable String libraryId,
    String name,
    @Nullable String slug,
    ObjectNode definition,
    @Nullable String currentVersionId,
    @Nullable Integer currentVersion,
    int lastVersion,
    long revision,
    String createdBy,
    Instant createdAt,
    Instant updatedAt) {

  /** The id that grants are given on: the library's for its members, otherwise its own. */
  public String scopeId() {
    return libraryId == null ? id : libraryId;
  }

  /** A string field of the definition. */
  public @Nullable String text(String field) {
    return definition.path(field).textValue();
  }
}
