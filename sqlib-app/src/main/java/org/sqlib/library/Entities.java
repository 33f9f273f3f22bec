package org.sqlib.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jdbi.v3.core.Handle;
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
import org.sqlib.store.Store;
import org.sqlib.store.Version;
import org.sqlib.store.VersionRows;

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
    long total = store.cached(filter, () -> store.read(h -> new EntityRows(h).count(filter)));
    List<Entity> items =
        store.cached(
            new Key(filter, paging),
            () -> store.read(h -> new EntityRows(h).list(filter, paging.limit(), paging.offset())));
    return Page.of(items, total, paging);
  }

  public <D> Entity create(Caller caller, EntityKind<D> kind, D definition) {
    caller.requireWritable();
    return store.transaction(
        handle -> {
          Defined defined = define(handle, caller, kind, definition, null);
          var rows = new EntityRows(handle);
          String kindName = kind.naming().kind();
          Entity entity = rows.insert(Ids.mint(kindName), kindName, defined.head(), caller.id());
          refer(handle, entity.id(), entity, defined.references());
          announce(handle, new Change(caller, Action.CREATE, entity, null));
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
    return store.transaction(
        handle -> {
          Entity before = lockForChange(handle, caller, kind, id, ifMatch);
          ObjectNode merged = before.definition().deepCopy().setAll(changes);
          merged.remove(EntityView.DERIVED_FIELDS);
          Version promoted = null;
          if (kind instanceof VersionedKind<?, ?> versioned) {
            promoted = versionToPromote(caller, before, merged.remove("currentVersion"));
            if (promoted != null) {
              versioned.checkPromotion(caller, before, promoted);
              promoted = new VersionRows(handle).makeCurrent(promoted);
            }
          }
          D definition = kind.read(merged);
          Defined defined = define(handle, caller, kind, definition, before);
          Entity after = new EntityRows(handle).update(before.id(), defined.head());
          refer(handle, after.id(), after, defined.references());
          announce(handle, new Change(caller, Action.UPDATE, after, promoted));
          return after;
        });
  }

  /** {@code cascade} lets a library go with its members. */
  public Entity delete(
      Caller caller, EntityKind<?> kind, String id, boolean cascade, @Nullable String ifMatch) {
    return store.transaction(
        handle -> {
          Entity entity = lockForChange(handle, caller, kind, id, ifMatch);
          var rows = new EntityRows(handle);
          rows.lockForDelete(entity.id());
          long members = rows.count(EntityFilter.inLibrary(entity.id(), null));
          if (members > 0 && !cascade) {
            throw new SqlibException(
                ErrorCode.CONFLICT,
                "The library '%s' is not empty: it holds %d entities. Send cascade=true to delete them with it."
                    .formatted(entity.name(), members));
          }
          Referrers.of(caller, rows.referrers(entity.id())).refuseDeletionOf(entity);
          rows.delete(entity.id());
          announce(handle, new Change(caller, Action.DELETE, entity, null));
          return entity;
        });
  }

  public Referrers referrers(Caller caller, Entity entity) {
    return Referrers.of(caller, store.read(h -> new EntityRows(h).referrers(entity.id())));
  }

  Entity lockForChange(
      Handle handle, Caller caller, EntityKind<?> kind, String id, @Nullable String ifMatch) {
    Entity seen = changeable(caller, kind, id);
    Entity entity =
        new EntityRows(handle)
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

  void refer(Handle handle, String sourceId, Entity source, Set<String> targetIds) {
    var rows = new EntityRows(handle);
    targetIds.forEach(target -> keep(rows, target));
    rows.setReferences(sourceId, source.id(), targetIds);
  }

  void announce(Handle handle, Change change) {
    store.changed(handle, change.entity());
    observers.forEach(observer -> observer.changed(handle, change));
  }

  private static <D> Defined define(
      Handle handle, Caller caller, EntityKind<D> kind, D definition, @Nullable Entity existing) {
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
      keep(new EntityRows(handle), libraryId);
    }
    return defined;
  }

  private static void keep(EntityRows rows, String id) {
    if (rows.lockAgainstDelete(id).isEmpty()) {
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
