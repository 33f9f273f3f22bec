package org.sqlib.library;

import java.util.List;
import java.util.stream.Collectors;
import org.sqlib.access.Caller;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/**
 * What refers to an entity.
 *
 * @param any whether anything does, counting what the caller may not see
 */
public record Referrers(List<Referrer> visible, boolean any) {
  private static final int NAMED_IN_DETAIL = 5;

  /** One referring entity. */
  public record Referrer(String id, String kind, String name) {}

  static Referrers of(Caller caller, List<Entity> all) {
    return new Referrers(
        all.stream()
            .filter(entity -> caller.grants().sees(entity.scopeId()))
            .map(entity -> new Referrer(entity.id(), entity.kind(), entity.name()))
            .toList(),
        !all.isEmpty());
  }

  void refuseDeletionOf(Entity entity) {
    if (!any) {
      return;
    }
    String names =
        visible.stream()
            .limit(NAMED_IN_DETAIL)
            .map(referrer -> referrer.kind() + " '" + referrer.name() + "'")
            .collect(Collectors.joining(", "));
    throw new SqlibException(
            ErrorCode.STILL_REFERENCED,
            "'%s' is still referred to%s. Change or delete the referrers first."
                .formatted(entity.name(), names.isEmpty() ? "" : " by " + names))
        .with("referrers", visible);
  }
}
