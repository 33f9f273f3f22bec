package org.sqlib.store;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which entities to list; an absent part does not restrict.
 *
 * @param scopeIds the libraries and backends that the caller may see
 * @param refersTo an entity that the head must refer to, such as a tag
 */
public record EntityFilter(
    @Nullable String kind,
    @Nullable String libraryId,
    @Nullable Set<String> scopeIds,
    @Nullable String refersTo) {

  public static EntityFilter ofKind(String kind) {
    return new EntityFilter(kind, null, null, null);
  }

  public static EntityFilter inLibrary(String libraryId, @Nullable String kind) {
    return new EntityFilter(kind, libraryId, null, null);
  }
}
