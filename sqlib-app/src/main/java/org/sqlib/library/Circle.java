package org.sqlib.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows;

/** Members that pin each other's versions, so that none of them could be deleted first. */
final class Circle {
  private Circle() {}

  /** The others in the entity's circle. Empty if there is none, or anything else refers to it. */
  static List<Entity> around(Entity entity, EntityRows rows) {
    Map<String, Entity> circle = referrersOf(entity, rows);
    boolean isClosed =
        circle.remove(entity.id()) != null
            && circle.values().stream()
                .allMatch(
                    other ->
                        other.kind().equals(entity.kind())
                            && other.scopeId().equals(entity.scopeId())
                            && referrersOf(other, rows).containsKey(entity.id()));
    return isClosed ? List.copyOf(circle.values()) : List.of();
  }

  /** Direct and indirect ones, by id. */
  private static Map<String, Entity> referrersOf(Entity entity, EntityRows rows) {
    Map<String, Entity> found = new LinkedHashMap<>();
    Deque<Entity> waiting = new ArrayDeque<>(List.of(entity));
    while (!waiting.isEmpty()) {
      for (Entity referrer : rows.referrers(waiting.pop().id())) {
        if (found.putIfAbsent(referrer.id(), referrer) == null) {
          waiting.add(referrer);
        }
      }
    }
    return found;
  }
}
