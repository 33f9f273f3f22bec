package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.bundle.PushReport.Change;
import org.sqlib.bundle.Schedule.Step;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Rows;

/**
 * One push, inside its transaction. Whatever it has to change must be as its base says, or else
 * somebody changed it on the server.
 */
final class Push {
  private final Shelves shelves;
  private final Caller caller;
  private final Rows rows;
  private final PushRequest request;
  private final Inventory inventory;
  private final Portable portable;
  private final ItemWriter writer;
  private final Map<String, String> before;
  private final Map<String, String> lastPush;

  private final List<Change> changes = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final List<String> conflicts = new ArrayList<>();
  private final Set<String> written = new HashSet<>();
  private Map<String, String> after = Map.of();
  private int unchanged;

  Push(
      Shelves shelves,
      Caller caller,
      Rows rows,
      PushRequest request,
      String libraryId,
      Map<String, String> lastPush) {
    this.shelves = shelves;
    this.caller = caller;
    this.rows = rows;
    this.request = request;
    inventory = new Inventory(shelves, caller, libraryId);
    for (Entry entry : inventory.entries()) {
      if (rows.entities().lockForChange(entry.id()).isEmpty()) {
        inventory.remove(entry);
      }
    }
    portable = new Portable(shelves, inventory);
    writer = new ItemWriter(shelves, caller, inventory, portable, rows.versions());
    before = request.base() == null ? completeFingerprints() : portable.fingerprints();
    this.lastPush = lastPush;
  }

  PushReport run(boolean libraryIsNew) {
    Set<String> labels = request.bundle().labels();
    List<Step> steps = Schedule.of(request.bundle().items());

    // A renamed query must give up its tool's name before its successor takes it.
    if (request.prunes()) {
      prune(entry -> !labels.contains(entry.label()) && isUnusedQuery(entry));
    }
    ObjectNode libraryBefore = portable.library();
    boolean libraryChanged = writeLibrary(false);
    steps.stream()
        .filter(step -> step.item().kind().compareTo(Kind.QUERY) < 0)
        .forEach(this::write);
    libraryChanged |= writeLibrary(true);
    noteLibrary(libraryIsNew, libraryChanged, libraryBefore);
    steps.stream()
        .filter(step -> step.item().kind().compareTo(Kind.QUERY) >= 0)
        .forEach(this::write);
    prune(entry -> !labels.contains(entry.label()));

    refuseConflicts();
    after = portable.fingerprints();
    return new PushReport(
        request.bundle().slug(), changes, unchanged, skipped, nextBase(base(), after));
  }

  /** What the next push is to take as the last one, once this one has run. */
  Map<String, String> asLastPush() {
    return nextBase(lastPush, caller.grants().isAdministrator() ? after : completeFingerprints());
  }

  /** The last push is everybody's, so it is noted with what some callers cannot see. */
  private Map<String, String> completeFingerprints() {
    Inventory everything = new Inventory(shelves, Caller.LOCAL, inventory.library().id());
    return new Portable(shelves, everything).fingerprints();
  }

  private boolean isUnusedQuery(Entry entry) {
    return entry.kind() == Kind.QUERY && rows.entities().referrers(entry.id()).isEmpty();
  }

  /** Its prefixes are needed first, and its default backend may not exist until later. */
  private boolean writeLibrary(boolean withBackend) {
    Entity library = inventory.library();
    ObjectNode head = request.bundle().library().deepCopy();
    if (!withBackend) {
      head.set(References.DEFAULT_BACKEND, library.definition().get(References.DEFAULT_BACKEND));
    }
    try {
      return writer.writeHead(library, head);
    } catch (SqlibException e) {
      throw e.in("The library");
    }
  }

  private void noteLibrary(boolean isNew, boolean changed, ObjectNode old) {
    written.add(Bundle.LIBRARY);
    if (isNew) {
      changes.add(0, new Change("created", Bundle.LIBRARY, null));
    } else if (changed) {
      String difference = request.isDryRun() ? Difference.of(old, portable.library()) : null;
      note("updated", Bundle.LIBRARY, difference);
    } else {
      unchanged++;
    }
  }

  private void write(Step step) {
    if (!request.skipsInvalid()) {
      apply(step);
      return;
    }
    rows.sql().execute("SAVEPOINT item");
    try {
      apply(step);
    } catch (SqlibException e) {
      if (e.code().fault() == ErrorCode.Fault.SQLIB) {
        throw e;
      }
      rows.sql().execute("ROLLBACK TO SAVEPOINT item");
      skipped.add(e.detail());
    }
    rows.sql().execute("RELEASE SAVEPOINT item");
  }

  private void apply(Step step) {
    Item item = step.item();
    Entry entry = inventory.find(item.label()).orElse(null);
    boolean isShared = item.kind() == Kind.BACKEND && References.in(item, label -> true).isEmpty();
    if (isShared && entry == null && !inventory.backendsNamed(item.name()).isEmpty()) {
      unchanged++;
      return;
    }
    Item old = entry == null || !request.isDryRun() ? null : portable.item(entry, number -> false);
    ItemWriter.Progress progress = writer.write(step);
    if (!step.completes()) {
      return;
    }
    if (!progress.changed) {
      unchanged++;
    } else if (progress.isNew) {
      note("created", item.label(), null);
    } else {
      note(
          "updated",
          item.label(),
          old == null ? null : Difference.of(old, portable.item(progress.entry, number -> false)));
    }
    if (isShared) {
      inventory.find(item.label()).ifPresent(inventory::remove);
    } else {
      written.add(item.label());
    }
  }

  private void prune(Predicate<Entry> isLeftOver) {
    List<Entry> leftOver =
        Lists.reverse(inventory.entries()).stream()
            .filter(isLeftOver.and(inventory::isShown))
            .sorted(Comparator.comparing(Entry::kind).reversed())
            .toList();
    Set<String> held =
        request.prunes()
            ? Leftovers.heldByHistory(leftOver, request.bundle(), inventory, rows)
            : Set.of();
    Predicate<Entry> goes = entry -> request.prunes() && !held.contains(entry.id());
    leftOver.stream().filter(goes).forEach(entry -> Leftovers.release(entry, rows));
    for (Entry entry : leftOver) {
      if (!goes.test(entry)) {
        String why = request.prunes() ? "An earlier version of something else uses it." : null;
        changes.add(new Change(PushReport.KEPT, entry.label(), why));
        continue;
      }
      try {
        shelves
            .entities()
            .delete(caller, shelves.kind(entry.kind().wireName()), entry.id(), false, null);
      } catch (SqlibException e) {
        throw e.in("Pruning the " + entry.label());
      }
      inventory.remove(entry);
      note("deleted", entry.label(), null);
    }
  }

  private void note(String action, String label, @Nullable String difference) {
    changes.add(new Change(action, label, difference));
    if (!Objects.equals(before.get(label), base().get(label))) {
      conflicts.add(label);
    }
  }

  private void refuseConflicts() {
    if (!conflicts.isEmpty() && !request.forces()) {
      throw new SqlibException(
              ErrorCode.CONFLICT,
              "Nothing was pushed. These changed on the server since the last pull or push: %s. Pull first, or push with --force to overwrite them."
                  .formatted(String.join(", ", conflicts)))
          .with("conflicts", conflicts);
    }
  }

  private Map<String, String> base() {
    return Objects.requireNonNullElse(request.base(), lastPush);
  }

  /** What this push did not write keeps its old fingerprint, so a change to it is still noticed. */
  private Map<String, String> nextBase(Map<String, String> old, Map<String, String> after) {
    Map<String, String> next = new HashMap<>();
    after.forEach(
        (label, print) -> {
          String kept = written.contains(label) ? print : old.get(label);
          if (kept != null) {
            next.put(label, kept);
          }
        });
    return next;
  }
}
