package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.library.DefaultBackend;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Ids;

/**
 * What one library holds, by label, inside a transaction. Besides its members, a library holds the
 * backends that are filled from it alone. Other backends are shared, and only referred to.
 */
final class Inventory {
  /** An entity's place in a bundle. */
  record Entry(Kind kind, String id, String name, @Nullable Integer namesake) {
    String key() {
      return Item.key(name, namesake);
    }

    String label() {
      return Item.label(kind, key());
    }
  }

  private final Shelves shelves;
  private final Caller caller;
  private final String libraryId;
  private final Map<String, Entry> byLabel = new LinkedHashMap<>();
  private final Map<String, Entry> byId = new HashMap<>();
  private final Set<@Nullable String> defaultBackends = new HashSet<>();
  private final Map<String, Integer> lastNamesakes = new HashMap<>();

  Inventory(Shelves shelves, Caller caller, String libraryId) {
    this.shelves = shelves;
    this.caller = caller;
    this.libraryId = libraryId;
    for (Entity member : shelves.store().all(EntityFilter.inLibrary(libraryId, null))) {
      enter(Kind.named(member.kind()).orElseThrow(), member);
      defaultBackends.add(DefaultBackend.of(member));
    }
    defaultBackends.add(DefaultBackend.of(library()));
    for (Entity backend : knownBackends()) {
      if (isFilledFromHere(backend)) {
        enter(Kind.BACKEND, backend);
      }
    }
  }

  private void enter(Kind kind, Entity entity) {
    Entry entry = new Entry(kind, entity.id(), entity.name(), null);
    String firstLabel = entry.label();
    while (byLabel.containsKey(entry.label())) {
      int namesake = lastNamesakes.merge(firstLabel, 2, (last, unused) -> last + 1);
      entry = new Entry(kind, entity.id(), entity.name(), namesake);
    }
    add(entry);
  }

  private boolean isFilledFromHere(Entity backend) {
    List<References.Target> sources = References.in(backend.definition(), label -> true);
    return !sources.isEmpty() && sources.stream().allMatch(id -> ownerOf(id.key()).isPresent());
  }

  void add(Entry entry) {
    byLabel.put(entry.label(), entry);
    byId.put(entry.id(), entry);
  }

  void remove(Entry entry) {
    byLabel.remove(entry.label());
    byId.remove(entry.id());
  }

  List<Entry> entries() {
    return new ArrayList<>(byLabel.values());
  }

  Optional<Entry> find(String label) {
    return Optional.ofNullable(byLabel.get(label));
  }

  /** The entry that an entity's or a version's id belongs to. */
  Optional<Entry> ownerOf(String id) {
    return Ids.isVersion(id)
        ? shelves.store().version(id).map(version -> byId.get(version.entityId()))
        : Optional.ofNullable(byId.get(id));
  }

  Entity library() {
    return shelves.store().entity(libraryId).orElseThrow();
  }

  Entity entity(Entry entry) {
    return shelves.store().entity(entry.id()).orElseThrow();
  }

  List<Entity> backendsNamed(String name) {
    return knownBackends().stream().filter(backend -> backend.name().equals(name)).toList();
  }

  /** The definition without what the caller may not see. */
  ObjectNode visibleDefinition(Entity entity) {
    ObjectNode definition = entity.definition().deepCopy();
    shelves.kind(entity.kind()).conceal(caller, entity, definition);
    return definition;
  }

  /** False for a backend whose settings are hidden from the caller. */
  boolean isShown(Entry entry) {
    return entry.kind() != Kind.BACKEND
        || (isVisible(entry.id()) && visibleDefinition(entity(entry)).has("config"));
  }

  boolean isVisible(String backendId) {
    return caller.grants().sees(backendId);
  }

  /** A caller may keep a default backend that they cannot see, so a folder may name one. */
  private List<Entity> knownBackends() {
    return shelves.store().all(EntityFilter.ofKind(Kind.BACKEND.wireName())).stream()
        .filter(backend -> isVisible(backend.id()) || defaultBackends.contains(backend.id()))
        .toList();
  }
}
