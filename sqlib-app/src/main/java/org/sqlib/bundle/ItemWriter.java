package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Inventory.Entry;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.json.Json;
import org.sqlib.library.Content;
import org.sqlib.library.EntityKind;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.VersionedKind;
import org.sqlib.library.Versions;
import org.sqlib.query.QueryKind;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;
import org.sqlib.store.VersionRows;

/** Makes one entity match one item, changing only what differs. */
final class ItemWriter {
  private static final String TOOL = "tool";

  /** How far an item has been written. */
  static final class Progress {
    final Entry entry;
    final boolean isNew;
    boolean changed;
    private final List<Version> versions = new ArrayList<>();

    Progress(Entry entry, boolean isNew, boolean changed) {
      this.entry = entry;
      this.isNew = isNew;
      this.changed = changed;
    }
  }

  private final Shelves shelves;
  private final Caller caller;
  private final Inventory inventory;
  private final Portable portable;
  private final Resolver resolver;
  private final VersionRows rows;
  private final Map<String, Progress> unfinished = new HashMap<>();

  ItemWriter(
      Shelves shelves, Caller caller, Inventory inventory, Portable portable, VersionRows rows) {
    this.shelves = shelves;
    this.caller = caller;
    this.inventory = inventory;
    this.portable = portable;
    this.resolver = new Resolver(inventory);
    this.rows = rows;
  }

  static <D> Entity create(Shelves shelves, Caller caller, EntityKind<D> kind, ObjectNode head) {
    return shelves.entities().create(caller, kind, Json.bind(head, kind.definitionType()));
  }

  /** Saves what the step adds to the earlier steps of its item. */
  Progress write(Schedule.Step step) {
    Item item = step.item();
    Progress progress = unfinished.remove(item.label());
    if (progress == null) {
      progress = begin(item);
    }
    writeVersions(item, progress, step.count());
    inventory.add(progress.entry);
    if (!step.completes()) {
      unfinished.put(item.label(), progress);
    }
    return progress;
  }

  private Progress begin(Item item) {
    Entry entry = inventory.find(item.label()).orElse(null);
    boolean isNew = entry == null;
    boolean changed = isNew;
    try {
      ObjectNode head = Json.object().setAll(item.definition());
      head.put("name", item.name());
      if (item.kind() != Kind.BACKEND) {
        head.putArray("isPartOf").add(inventory.library().id());
      }
      if (entry == null) {
        EntityKind<?> kind = shelves.kind(item.kind().wireName());
        Entity created = create(shelves, caller, kind, resolver.withIds(head));
        entry = new Entry(item.kind(), created.id(), item.name(), item.namesake());
      } else {
        changed = writeHead(inventory.entity(entry), head);
      }
    } catch (SqlibException e) {
      throw item.blame(e);
    }
    return new Progress(entry, isNew, changed);
  }

  /** Clears the fields that the head lacks, except those that the caller cannot see. */
  boolean writeHead(Entity entity, ObjectNode head) {
    ObjectNode changes = Json.object();
    inventory.visibleDefinition(entity).fieldNames().forEachRemaining(changes::putNull);
    changes.setAll(resolver.withIds(head));
    ObjectNode merged = entity.definition().deepCopy().setAll(changes);
    if (Fingerprint.of(merged).equals(Fingerprint.of(entity.definition()))) {
      return false;
    }
    EntityKind<?> kind = shelves.kind(entity.kind());
    Json.bind(merged, kind.definitionType());
    Entity updated = shelves.entities().update(caller, kind, entity.id(), changes, null);
    return !Fingerprint.of(updated.definition()).equals(Fingerprint.of(entity.definition()));
  }

  private void writeVersions(Item item, Progress progress, int count) {
    Entry entry = progress.entry;
    Entity before = inventory.entity(entry);
    List<Version> earlier = progress.versions;
    for (Revision revision : item.versions().subList(earlier.size(), count)) {
      boolean isCurrent = Objects.equals(revision.number(), item.currentVersion());
      try {
        List<Version> candidates =
            progress.isNew
                ? (revision.number() == Revision.UNNUMBERED ? earlier : List.of())
                : savedVersions(before, isCurrent);
        ObjectNode content = resolver.withIds(revision.content());
        Version version = matching(before, entry.kind(), content, candidates).orElse(null);
        if (version == null) {
          version = save(before, content, revision, isCurrent && isLast(item, revision));
          progress.changed = true;
        } else if (isCurrent && isRecommented(version, revision)) {
          shelves
              .versions()
              .setComment(
                  caller, kindOf(before), before.id(), version.number(), revision.comment());
          progress.changed = true;
        }
        earlier.add(version);
        resolver.noteVersion(item, revision.number(), version.id());
      } catch (SqlibException e) {
        throw revision.blame(item, e);
      }
    }
    item.current()
        .map(item.versions()::indexOf)
        .filter(index -> index < count)
        .ifPresent(index -> promote(item, entry, earlier.get(index)));
  }

  private static boolean isLast(Item item, Revision revision) {
    return item.versions().get(item.versions().size() - 1).number() == revision.number();
  }

  private static boolean isRecommented(Version version, Revision revision) {
    return revision.comment() != null && !revision.comment().equals(version.comment());
  }

  /** An earlier version may be any of the server's; the current one must be its current one. */
  private List<Version> savedVersions(Entity entity, boolean onlyCurrent) {
    IntStream numbers =
        onlyCurrent
            ? Optional.ofNullable(entity.currentVersion()).stream().mapToInt(number -> number)
            : IntStream.iterate(entity.lastVersion(), number -> number > 0, number -> number - 1);
    return numbers.mapToObj(n -> shelves.store().version(entity.id(), n).orElseThrow()).toList();
  }

  private Optional<Version> matching(
      Entity entity, Kind kind, ObjectNode content, List<Version> candidates) {
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    Optional<Version> asSent = find(kind, portable.withNames(content), candidates);
    if (asSent.isPresent() || kind == Kind.DATA_GRAPH) {
      return asSent;
    }
    // Saving may complete what was sent, as it completes a tool.
    try (Content accepted = accept(kindOf(entity), entity, content)) {
      return find(
          kind, portable.content(kind, (ObjectNode) Json.tree(accepted.stored())), candidates);
    }
  }

  private Optional<Version> find(Kind kind, ObjectNode content, List<Version> candidates) {
    String wanted = Fingerprint.of(content);
    return candidates.stream()
        .filter(version -> Fingerprint.of(portable.content(kind, version)).equals(wanted))
        .findFirst();
  }

  private Version save(Entity entity, ObjectNode content, Revision revision, boolean makeCurrent) {
    VersionedKind<?, ?> kind = kindOf(entity);
    var options = new Versions.Options(revision.comment(), makeCurrent, null);
    Version version =
        shelves
            .versions()
            .append(caller, kind, entity.id(), head -> accept(kind, head, content), options);
    if (!makeCurrent && !Boolean.TRUE.equals(revision.draft())) {
      rows.clearDraft(version.id());
    }
    return version;
  }

  private void promote(Item item, Entry entry, Version version) {
    Entity entity = inventory.entity(entry);
    if (!version.id().equals(entity.currentVersionId())) {
      ObjectNode change = Json.object().put("currentVersion", version.id());
      try {
        shelves.entities().update(caller, kindOf(entity), entity.id(), change, null);
      } catch (SqlibException e) {
        throw item.blame(e);
      }
    }
  }

  /** A version without a tool has none; saved as it is, it would inherit the current one's. */
  private Content accept(VersionedKind<?, ?> kind, Entity entity, ObjectNode content) {
    boolean couldInherit =
        !content.hasNonNull(TOOL)
            && shelves
                .store()
                .versionMeantBy(entity.id())
                .filter(now -> now.content().has(TOOL))
                .isPresent();
    if (!couldInherit) {
      return acceptAsSent(kind, entity, content);
    }
    ObjectNode withdrawn = content.deepCopy();
    withdrawn.putObject(TOOL).put("name", "none").put("published", false);
    Content accepted = acceptAsSent(kind, entity, withdrawn);
    ObjectNode stored = ((ObjectNode) Json.tree(accepted.stored())).without(TOOL);
    return new Content(stored, accepted.references(), accepted.payload());
  }

  private <C> Content acceptAsSent(VersionedKind<?, C> kind, Entity entity, ObjectNode content) {
    if (kind instanceof QueryKind queries) {
      QueryFile query = QueryFile.of(content, LibraryKind.prefixesOf(inventory.library()));
      return queries.accept(caller, entity, query.text(), query.prefixes());
    }
    return kind.accept(caller, entity, Json.bind(content, kind.contentType()));
  }

  private VersionedKind<?, ?> kindOf(Entity entity) {
    return shelves.versioned(entity.kind());
  }
}
