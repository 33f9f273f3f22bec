package org.sqlib.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Heads and the references between them. */
public interface EntityRows {
  /** What a head is stored from. */
  record Head(String name, @Nullable String libraryId, @Nullable String slug, Object definition) {}

  Optional<Entity> find(String idOrSlug);

  /** Makes other changes to the entity wait for this transaction. */
  Optional<Entity> lockForChange(String id);

  /** Also makes new members and new references wait. */
  Optional<Entity> lockForDelete(String id);

  /** Keeps the entity from being deleted until this transaction ends. */
  Optional<Entity> lockAgainstDelete(String id);

  /** Makes transactions that choose a name from one pool take turns. */
  void lockNames(String pool);

  /** In the order of creation. */
  List<Entity> list(EntityFilter filter, int limit, int offset);

  /** Each member's revision, by id: a cheap way to learn what has changed in a library. */
  Map<String, Long> revisions(String libraryId);

  long count(EntityFilter filter);

  Entity insert(String id, String kind, Head head, String createdBy);

  Entity update(String id, Head head);

  /** Deletes an entity with its versions and, for a library, its members. */
  void delete(String id);

  /** Replaces what a head or a version refers to. */
  void setReferences(String sourceId, String sourceEntityId, Collection<String> targetIds);

  /** What refers to an entity, or to a library's members, from outside it. */
  List<Entity> referrers(String id);
}
