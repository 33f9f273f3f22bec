package org.sqlib.bundle;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.bundle.References.Target;
import org.sqlib.spi.SqlibException;

/**
 * The order in which to save, so that each version comes after those that it pins. Entities that
 * pin each other's earlier versions take turns.
 */
final class Schedule {
  /** Saves an item up to its first {@code count} versions. */
  record Step(Item item, int count) {
    boolean completes() {
      return count == item.versions().size();
    }
  }

  private final Map<String, Item> items;
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<Item> waiting = new LinkedHashSet<>();

  private Schedule(List<Item> all) {
    items = Maps.uniqueIndex(all, Item::label);
  }

  static List<Step> of(List<Item> all) {
    Schedule schedule = new Schedule(all);
    for (Item item : References.inOrder(all)) {
      if (item.versions().isEmpty()) {
        schedule.steps.add(new Step(item, 0));
      }
      schedule.reach(item, item.versions().size());
    }
    return schedule.steps;
  }

  private void reach(Item item, int count) {
    for (int next = counts.getOrDefault(item.label(), 0); next < count; next++) {
      if (!waiting.add(item)) {
        throw circle(item);
      }
      Revision revision = item.versions().get(next);
      References.in(revision.content(), items::containsKey).forEach(used -> reach(item, used));
      RuleImports.unpinned(item, revision).forEach(used -> reach(item, used));
      waiting.remove(item);
      counts.put(item.label(), next + 1);
      if (!steps.isEmpty() && steps.get(steps.size() - 1).item().label().equals(item.label())) {
        steps.remove(steps.size() - 1);
      }
      steps.add(new Step(item, next + 1));
    }
  }

  /** What is missing is reported when it is saved, and other kinds are in order already. */
  private void reach(Item user, Target target) {
    Item used = items.get(target.label());
    if (used != null && used.kind() == user.kind()) {
      (target.version() == null ? used.current() : used.version(target.version()))
          .ifPresent(version -> reach(used, used.versions().indexOf(version) + 1));
    }
  }

  private SqlibException circle(Item item) {
    String names =
        waiting.stream()
            .dropWhile(each -> !each.equals(item))
            .map(Item::key)
            .collect(Collectors.joining(" → "));
    return item.blame(
        SqlibException.invalid(
            "%s → %s is a circle, and a saved version can use only what was saved before it. Move what they share to a %s of its own."
                .formatted(names, item.key(), item.kind().wireName())));
  }
}
