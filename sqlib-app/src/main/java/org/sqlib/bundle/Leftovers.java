package org.sqlib.bundle;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.store.Entity;
import org.sqlib.store.Rows;

/** Prepares what a bundle lacks for deletion. */
final class Leftovers {
  private Leftovers() {}

  /**
   * The ids of those that stay for the sake of a version which the bundle no longer has. Versions
   * never change, so no edit to the folder could let them go.
   */
  static Set<String> heldByHistory(
      List<Entry> leftOver, Bundle bundle, Inventory inventory, Rows rows) {
    Set<String> named = new HashSet<>();
    for (Item item : bundle.items()) {
      References.usedBy(item, label -> inventory.find(label).isPresent())
          .forEach(target -> named.add(target.label()));
    }
    Set<String> going =
        leftOver.stream().map(Entry::id).collect(Collectors.toCollection(HashSet::new));
    Set<String> held = new HashSet<>();
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Entry entry : leftOver) {
        if (going.contains(entry.id())
            && !named.contains(entry.label())
            && rows.entities().referrers(entry.id()).stream()
                .map(Entity::id)
                .anyMatch(id -> !going.contains(id) && inventory.ownerOf(id).isPresent())) {
          going.remove(entry.id());
          held.add(entry.id());
          grew = true;
        }
      }
    }
    return held;
  }

  /** Lets go of all that it refers to, so that entities can be deleted in any order. */
  static void release(Entry entry, Rows rows) {
    rows.entities().setReferences(entry.id(), entry.id(), List.of());
    rows.versions()
        .list(entry.id(), Integer.MAX_VALUE, 0)
        .forEach(version -> rows.entities().setReferences(version.id(), entry.id(), List.of()));
  }
}
