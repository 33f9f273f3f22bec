package org.sqlib.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.store.Entity;

/** The {@code defaultBackend} field of libraries and queries. */
public final class DefaultBackend {
  private static final String FIELD = "defaultBackend";

  private DefaultBackend() {}

  public static @Nullable String of(Entity entity) {
    return entity.text(FIELD);
  }

  /** The reference that the field makes. A caller can keep, but not set, one they cannot see. */
  public static Set<String> check(
      Caller caller, Lookup lookup, @Nullable String backendId, @Nullable Entity existing) {
    if (backendId == null) {
      return Set.of();
    }
    if (existing == null || !backendId.equals(of(existing))) {
      lookup.visible(caller, BackendKind.NAMING, backendId);
    }
    return Set.of(backendId);
  }

  public static void conceal(Caller caller, ObjectNode definition) {
    if (definition.has(FIELD) && !caller.grants().sees(definition.get(FIELD).asText())) {
      definition.remove(FIELD);
    }
  }
}
