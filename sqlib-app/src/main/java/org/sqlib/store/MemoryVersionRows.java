package org.sqlib.store;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;

/** Versions in memory. One exists for as long as its entity does. */
final class MemoryVersionRows implements VersionRows {
  private record Saved(Version version, String json) {}

  private record Chunk(String versionId, int number) {}

  private final MemoryEntityRows entities;
  private final Map<String, Saved> byId = new HashMap<>();
  private final ListMultimap<String, String> idsByEntity = ArrayListMultimap.create();
  private final Map<Chunk, byte[]> chunks = new HashMap<>();

  MemoryVersionRows(MemoryEntityRows entities) {
    this.entities = entities;
  }

  @Override
  public Optional<Version> find(String id) {
    return Optional.ofNullable(byId.get(id))
        .map(Saved::version)
        .filter(version -> entities.find(version.entityId()).isPresent());
  }

  @Override
  public List<Version> list(String entityId, int limit, int offset) {
    return idsByEntity.get(entityId).stream()
        .skip(Math.max(0, offset))
        .limit(limit)
        .flatMap(id -> find(id).stream())
        .toList();
  }

  @Override
  public List<Version> current(String libraryId, String kind) {
    return currentOf(libraryId, kind).map(Saved::version).toList();
  }

  @Override
  public List<Version> currentMentioning(String libraryId, String text) {
    return currentOf(libraryId, null)
        .filter(saved -> saved.json().contains(text))
        .map(Saved::version)
        .toList();
  }

  private Stream<Saved> currentOf(String libraryId, @Nullable String kind) {
    return entities
        .matching(EntityFilter.inLibrary(libraryId, kind))
        .flatMap(head -> Stream.ofNullable(byId.get(head.currentVersionId())));
  }

  @Override
  public Version append(Entity entity, Object content, @Nullable String comment, String createdBy) {
    String id = Ids.mintVersion(entity.kind());
    idsByEntity.put(entity.id(), id);
    int number = entities.countVersion(entity.id());
    return put(
        new Version(
            id,
            entity.id(),
            number,
            MemoryEntityRows.stored(content),
            comment,
            true,
            createdBy,
            Instant.now()));
  }

  @Override
  public Version makeCurrent(Version version) {
    entities.pointAt(version);
    return clearDraft(version.id());
  }

  @Override
  public Version clearDraft(String id) {
    Version old = find(id).orElseThrow();
    return change(old, old.comment(), false);
  }

  @Override
  public Version setComment(String id, @Nullable String comment) {
    Version old = find(id).orElseThrow();
    return change(old, comment, old.draft());
  }

  @Override
  public void addChunk(String versionId, int number, byte[] bytes) {
    chunks.put(new Chunk(versionId, number), bytes);
  }

  @Override
  public Optional<byte[]> chunk(String versionId, int number) {
    return find(versionId).map(version -> chunks.get(new Chunk(versionId, number)));
  }

  private Version change(Version old, @Nullable String comment, boolean draft) {
    return put(
        new Version(
            old.id(),
            old.entityId(),
            old.number(),
            old.content(),
            comment,
            draft,
            old.createdBy(),
            old.createdAt()));
  }

  private Version put(Version version) {
    byId.put(version.id(), new Saved(version, Json.write(version.content())));
    return version;
  }
}
