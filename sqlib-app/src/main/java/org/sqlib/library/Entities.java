package org.sqlib.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.library.EntityKind.Defined;
import org.sqlib.library.EntityObserver.Action;
import org.sqlib.library.EntityObserver.Change;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.EntityRows;
import org.sqlib.store.Ids;
import org.sqlib.store.Rows;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Creates, lists, changes and deletes the heads of every kind. */
public final class Entities {
  private static final int MAX_NAME_LENGTH = 500;

  private final Store store;
  private final Lookup lookup;
  private final List<EntityObserver> observers = new CopyOnWriteArrayList<>();

  private volatile PromotionGuard guard = PromotionGuard.NONE;

  public Entities(Store store, Lookup lookup) {
    this.store = store;
    this.lookup = lookup;
  }

  public void guardPromotions(PromotionGuard guard) {
    this.guard = guard;
  }

  boolean isGuarded(Entity entity) {
    return guard.guards(entity);
  }

  /**
   * Outside a transaction the guard runs first and holds no lock. Inside one it runs last, so that
   * a version is judged by the tests that arrive with it.
   */
  void consultGuard(Caller caller, Entity entity, Version version) {
    store.whenSettled(
        () -> {
          boolean superseded =
              store.isInTransaction()
                  && !store
                      .versionMeantBy(entity.id())
                      .map(Version::id)
                      .equals(Optional.of(version.id()));
          if (!superseded && guard.guards(entity)) {
            guard.check(caller, entity, version);
          }
        });
  }

  public void observe(EntityObserver observer) {
    observers.add(observer);
  }

  public Page<Entity> list(
      Caller caller, Naming naming, @Nullable String library, @Nullable String tag, Paging paging) {
    record Key(EntityFilter filter, Paging paging) {}
    var filter =
        new EntityFilter(
            naming.kind(),
            library == null ? null : lookup.visible(caller, LibraryKind.NAMING, library).id(),
            caller.grants().visibleIds().orElse(null),
            tag == null ? null : lookup.visible(caller, TagKind.NAMING, tag).id());
    long total = store.cached(filter, () -> store.withRows(rows -> rows.entities().count(filter)));
    List<Entity> items =
        store.cached(
            new Key(filter, paging),
            () ->
                store.withRows(
                    rows -> rows.entities().list(filter, paging.limit(), paging.offset())));
    return Page.of(items, total, paging);
  }

  public <D> Entity create(Caller caller, EntityKind<D> kind, D definition) {
    caller.requireWritable();
    return store.change(
        rows -> {
          Defined defined = define(rows, caller, kind, definition, null);
          var heads = rows.entities();
          String kindName = kind.naming().kind();
          Entity entity = heads.insert(Ids.mint(kindName), kindName, defined.head(), caller.id());
          refer(rows, entity.id(), entity, defined.references());
          announce(rows, new Change(caller, Action.CREATE, entity, null));
          return entity;
        });
  }

  /**
   * Changes the fields that are given, and clears those given as null. For a versioned kind, {@code
   * currentVersion} is a version's id or number.
   */
  public <D> Entity update(
      Caller caller, EntityKind<D> kind, String id, ObjectNode changes, @Nullable String ifMatch) {
    if (kind instanceof VersionedKind && changes.has("currentVersion")) {
      Entity entity = changeable(caller, kind, id);
      Version wanted = versionToPromote(caller, entity, changes.get("currentVersion"));
      if (wanted != null) {
        consultGuard(caller, entity, wanted);
      }
    }
    return store.change(
        rows -> {
          Entity before = lockForChange(rows, caller, kind, id, ifMatch);
          ObjectNode merged = before.definition().deepCopy().setAll(changes);
          merged.remove(EntityView.DERIVED_FIELDS);
          Version promoted = null;
          if (kind instanceof VersionedKind<?, ?> versioned) {
            promoted = versionToPromote(caller, before, merged.remove("currentVersion"));
            if (promoted != null) {
              versioned.checkPromotion(caller, before, promoted);
              promoted = rows.versions().makeCurrent(promoted);
            }
          }
          D definition = kind.read(merged);
          Defined defined = define(rows, caller, kind, definition, before);
          Entity after = rows.entities().update(before.id(), defined.head());
          refer(rows, after.id(), after, defined.references());
          announce(rows, new Change(caller, Action.UPDATE, after, promoted));
          return after;
        });
  }

  /** {@code cascade} lets a library go with its members, and a member with its {@link Circle}. */
  public Entity delete(
      Caller caller, EntityKind<?> kind, String id, boolean cascade, @Nullable String ifMatch) {
    return store.change(
        rows -> {
          Entity entity = lockForChange(rows, caller, kind, id, ifMatch);
          var heads = rows.entities();
          heads.lockForDelete(entity.id());
          long members = heads.count(EntityFilter.inLibrary(entity.id(), null));
          if (members > 0 && !cascade) {
            throw new SqlibException(
                ErrorCode.CONFLICT,
                "The library '%s' is not empty: it holds %d entities. Send cascade=true to delete them with it."
                    .formatted(entity.name(), members));
          }
          List<Entity> circle = kind.mayFormCircles() ? Circle.around(entity, heads) : List.of();
          if (circle.isEmpty()) {
            Referrers.of(caller, heads.referrers(entity.id())).refuseDeletionOf(entity);
          } else if (!cascade) {
            throw new SqlibException(
                ErrorCode.STILL_REFERENCED,
                "'%s' and %s refer to each other. Send cascade=true to delete them together."
                    .formatted(
                        entity.name(),
                        circle.stream()
                            .map(other -> "'" + other.name() + "'")
                            .collect(Collectors.joining(", "))));
          }
          for (Entity going : Iterables.concat(circle, List.of(entity))) {
            heads.delete(going.id());
            announce(rows, new Change(caller, Action.DELETE, going, null));
          }
          return entity;
        });
  }

  public Referrers referrers(Caller caller, Entity entity) {
    return Referrers.of(caller, store.withRows(rows -> rows.entities().referrers(entity.id())));
  }

  Entity lockForChange(
      Rows rows, Caller caller, EntityKind<?> kind, String id, @Nullable String ifMatch) {
    Entity seen = changeable(caller, kind, id);
    Entity entity =
        rows.entities()
            .lockForChange(seen.id())
            .orElseThrow(() -> Lookup.notFound(kind.naming(), id));
    IfMatch.check(ifMatch, entity);
    return entity;
  }

  Entity changeable(Caller caller, EntityKind<?> kind, String id) {
    caller.requireWritable();
    Entity entity = lookup.visible(caller, kind.naming(), id);
    kind.requireChangeable(caller, entity);
    return entity;
  }

  void refer(Rows rows, String sourceId, Entity source, Set<String> targetIds) {
    var heads = rows.entities();
    targetIds.forEach(target -> keep(heads, target));
    heads.setReferences(sourceId, source.id(), targetIds);
  }

  void announce(Rows rows, Change change) {
    store.changed(change.entity());
    observers.forEach(observer -> observer.changed(rows, change));
  }

  private static <D> Defined define(
      Rows rows, Caller caller, EntityKind<D> kind, D definition, @Nullable Entity existing) {
    Defined defined = kind.define(caller, definition, existing);
    String name = defined.head().name();
    if (name.isBlank()
        || name.length() > MAX_NAME_LENGTH
        || name.chars().anyMatch(Character::isISOControl)) {
      throw SqlibException.invalid(
          "'name' must be one line of 1 to " + MAX_NAME_LENGTH + " characters.");
    }
    String libraryId = defined.head().libraryId();
    if (existing != null && !Objects.equals(existing.libraryId(), libraryId)) {
      throw SqlibException.invalid(
          "'isPartOf' cannot change. Create a new " + kind.naming().noun() + " in that library.");
    }
    if (libraryId != null) {
      keep(rows.entities(), libraryId);
    }
    return defined;
  }

  private static void keep(EntityRows heads, String id) {
    if (heads.lockAgainstDelete(id).isEmpty()) {
      throw new SqlibException(ErrorCode.CONFLICT, id + " was deleted meanwhile.");
    }
  }

  private @Nullable Version versionToPromote(
      Caller caller, Entity entity, @Nullable JsonNode wanted) {
    if (wanted == null || (wanted.isNull() && entity.currentVersionId() == null)) {
      return null;
    }
    Version version =
        wanted.isInt()
            ? lookup.version(caller, entity, wanted.intValue())
            : store
                .version(wanted.asText())
                .filter(found -> found.entityId().equals(entity.id()))
                .orElseThrow(
                    () ->
                        SqlibException.invalid(
                            "'currentVersion' must be the id or the number of a version of '"
                                + entity.name()
                                + "'."));
    return version.id().equals(entity.currentVersionId()) ? null : version;
  }
}
