package org.sqlib.library;

import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.json.Json;
import org.sqlib.library.EntityObserver.Action;
import org.sqlib.library.EntityObserver.Change;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.operation.RawBody;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityRows;
import org.sqlib.store.Payloads;
import org.sqlib.store.Store;
import org.sqlib.store.Version;
import org.sqlib.store.VersionRows;

/** Saves and reads the versions of every versioned kind. */
public final class Versions {
  /** How to save; {@code ifMatch} is the head's expected revision. */
  public record Options(@Nullable String comment, boolean makeCurrent, @Nullable String ifMatch) {
    public static final Options CURRENT = new Options(null, true, null);
  }

  private final Store store;
  private final Lookup lookup;
  private final Entities entities;

  public Versions(Store store, Lookup lookup, Entities entities) {
    this.store = store;
    this.lookup = lookup;
    this.entities = entities;
  }

  public <C> Version save(
      Caller caller, VersionedKind<?, C> kind, String id, C content, Options options) {
    return append(caller, kind, id, entity -> kind.accept(caller, entity, content), options);
  }

  public Version saveRaw(
      Caller caller, VersionedKind<?, ?> kind, String id, RawBody body, Options options) {
    return append(caller, kind, id, entity -> kind.acceptRaw(caller, entity, body), options);
  }

  /** Saves what {@code accept} has checked. */
  public Version append(
      Caller caller,
      VersionedKind<?, ?> kind,
      String id,
      Function<Entity, Content> accept,
      Options options) {
    Entity entity = entities.changeable(caller, kind, id);
    // A guard judges a committed draft, which stays if the guard refuses it.
    boolean draftFirst =
        options.makeCurrent() && !store.isInTransaction() && entities.isGuarded(entity);
    Version version;
    try (Content content = accept.apply(entity)) {
      Options first =
          draftFirst ? new Options(options.comment(), false, options.ifMatch()) : options;
      version = store.transaction(handle -> insert(handle, caller, kind, id, content, first));
    }
    if (draftFirst) {
      entities.update(caller, kind, id, Json.object().put("currentVersion", version.id()), null);
      return store.version(version.id()).orElse(version);
    }
    if (options.makeCurrent() && store.isInTransaction()) {
      entities.consultGuard(caller, entity, version);
    }
    return version;
  }

  private Version insert(
      Handle handle,
      Caller caller,
      VersionedKind<?, ?> kind,
      String id,
      Content content,
      Options options) {
    Entity entity = entities.lockForChange(handle, caller, kind, id, options.ifMatch());
    var rows = new VersionRows(handle);
    Version version = rows.append(entity, content.stored(), options.comment(), caller.id());
    entities.refer(handle, version.id(), entity, content.references());
    if (content.payload() != null) {
      Payloads.write(handle, version.id(), content.payload());
    }
    if (options.makeCurrent()) {
      kind.checkPromotion(caller, entity, version);
      version = rows.makeCurrent(version);
    }
    Entity after = new EntityRows(handle).find(entity.id()).orElseThrow();
    entities.announce(handle, new Change(caller, Action.CREATE_VERSION, after, version));
    return version;
  }

  public Page<Version> list(Caller caller, Naming naming, String id, Paging paging) {
    Entity entity = lookup.permitted(caller, LibraryRight.READ, naming, id);
    List<Version> items =
        store.read(h -> new VersionRows(h).list(entity.id(), paging.limit(), paging.offset()));
    return Page.of(items, entity.lastVersion(), paging);
  }

  public Version get(Caller caller, Naming naming, String id, int number) {
    return lookup.version(caller, lookup.permitted(caller, LibraryRight.READ, naming, id), number);
  }

  public Version setComment(
      Caller caller, VersionedKind<?, ?> kind, String id, int number, @Nullable String comment) {
    return store.transaction(
        handle -> {
          Entity entity = entities.lockForChange(handle, caller, kind, id, null);
          String versionId = lookup.version(caller, entity, number).id();
          Version version = new VersionRows(handle).setComment(versionId, comment);
          entities.announce(handle, new Change(caller, Action.PATCH_VERSION, entity, version));
          return version;
        });
  }
}
