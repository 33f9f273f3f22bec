package org.sqlib.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;

/** Heads in memory. {@link MemoryStorage} lets in one thread at a time, so nothing is locked. */
final class MemoryEntityRows implements EntityRows {
  private final Map<String, Entity> heads = new LinkedHashMap<>();

  /** By the referring entity, and then by which of its head and versions refers. */
  private final Map<String, Map<String, Set<String>>> references = new HashMap<>();

  /** A copy, as it would come back from a database. */
  static ObjectNode stored(Object value) {
    return (ObjectNode) Json.parse(Json.write(value));
  }

  @Override
  public Optional<Entity> find(String idOrSlug) {
    return Ids.isId(idOrSlug)
        ? Optional.ofNullable(heads.get(idOrSlug))
        : heads.values().stream().filter(head -> idOrSlug.equals(head.slug())).findFirst();
  }

  @Override
  public Optional<Entity> lockForChange(String id) {
    return find(id);
  }

  @Override
  public Optional<Entity> lockForDelete(String id) {
    return find(id);
  }

  @Override
  public Optional<Entity> lockAgainstDelete(String id) {
    return find(id);
  }

  @Override
  public void lockNames(String pool) {}

  @Override
  public List<Entity> list(EntityFilter filter, int limit, int offset) {
    return matching(filter).skip(offset).limit(limit).toList();
  }

  @Override
  public Map<String, Long> revisions(String libraryId) {
    return matching(EntityFilter.inLibrary(libraryId, null))
        .collect(Collectors.toMap(Entity::id, Entity::revision));
  }

  @Override
  public long count(EntityFilter filter) {
    return matching(filter).count();
  }

  Stream<Entity> matching(EntityFilter filter) {
    return heads.values().stream()
        .filter(head -> filter.kind() == null || filter.kind().equals(head.kind()))
        .filter(head -> filter.libraryId() == null || filter.libraryId().equals(head.libraryId()))
        .filter(head -> filter.scopeIds() == null || filter.scopeIds().contains(head.scopeId()))
        .filter(
            head -> filter.refersTo() == null || targetsOfHead(head).contains(filter.refersTo()));
  }

  private Set<String> targetsOfHead(Entity source) {
    return references.getOrDefault(source.id(), Map.of()).getOrDefault(source.id(), Set.of());
  }

  private Set<String> targetsOf(Entity source) {
    Set<String> targets = new HashSet<>();
    references.getOrDefault(source.id(), Map.of()).values().forEach(targets::addAll);
    return targets;
  }

  @Override
  public Entity insert(String id, String kind, Head head, String createdBy) {
    Instant now = Instant.now();
    ObjectNode definition = stored(head.definition());
    return put(
        new Entity(
            id,
            kind,
            head.libraryId(),
            head.name(),
            head.slug(),
            definition,
            null,
            null,
            0,
            1,
            createdBy,
            now,
            now));
  }

  @Override
  public Entity update(String id, Head head) {
    Entity old = get(id);
    return put(
        changed(
            old,
            head,
            old.currentVersionId(),
            old.currentVersion(),
            old.lastVersion(),
            old.revision() + 1));
  }

  /** Gives the number of the entity's next version. */
  int countVersion(String id) {
    Entity old = get(id);
    return put(changed(
            old,
            headOf(old),
            old.currentVersionId(),
            old.currentVersion(),
            old.lastVersion() + 1,
            old.revision() + 1))
        .lastVersion();
  }

  void pointAt(Version version) {
    Entity old = get(version.entityId());
    put(
        changed(
            old, headOf(old), version.id(), version.number(), old.lastVersion(), old.revision()));
  }

  @Override
  public void delete(String id) {
    Set<String> gone = withMembers(id);
    heads.keySet().removeAll(gone);
    references.keySet().removeAll(gone);
  }

  @Override
  public void setReferences(String sourceId, String sourceEntityId, Collection<String> targetIds) {
    references
        .computeIfAbsent(sourceEntityId, unused -> new HashMap<>())
        .put(sourceId, Set.copyOf(targetIds));
  }

  @Override
  public List<Entity> referrers(String id) {
    Set<String> inside = withMembers(id);
    return heads.values().stream()
        .filter(head -> !inside.contains(head.id()))
        .filter(head -> targetsOf(head).stream().anyMatch(inside::contains))
        .toList();
  }

  private Set<String> withMembers(String id) {
    Set<String> ids = new HashSet<>(revisions(id).keySet());
    ids.add(id);
    return ids;
  }

  private Entity get(String id) {
    return Objects.requireNonNull(heads.get(id), id);
  }

  private Entity put(Entity entity) {
    heads.put(entity.id(), entity);
    return entity;
  }

  private static Head headOf(Entity entity) {
    return new Head(entity.name(), entity.libraryId(), entity.slug(), entity.definition());
  }

  private static Entity changed(
      Entity old,
      Head head,
      @Nullable String currentId,
      @Nullable Integer current,
      int last,
      long revision) {
    return new Entity(
        old.id(),
        old.kind(),
        old.libraryId(),
        head.name(),
        head.slug(),
        stored(head.definition()),
        currentId,
        current,
        last,
        revision,
        old.createdBy(),
        old.createdAt(),
        Instant.now());
  }
}
