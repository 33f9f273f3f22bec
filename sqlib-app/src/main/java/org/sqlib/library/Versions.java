package org.sqlib.library;

import java.util.List;
import java.util.function.Function;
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
import org.sqlib.store.Payloads;
import org.sqlib.store.Rows;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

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
      version = store.change(rows -> insert(rows, caller, kind, id, content, first));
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
      Rows rows,
      Caller caller,
      VersionedKind<?, ?> kind,
      String id,
      Content content,
      Options options) {
    Entity entity = entities.lockForChange(rows, caller, kind, id, options.ifMatch());
    var saved = rows.versions();
    Version version = saved.append(entity, content.stored(), options.comment(), caller.id());
    entities.refer(rows, version.id(), entity, content.references());
    if (content.payload() != null) {
      Payloads.write(saved, version.id(), content.payload());
    }
    if (options.makeCurrent()) {
      kind.checkPromotion(caller, entity, version);
      version = saved.makeCurrent(version);
    }
    Entity after = rows.entities().find(entity.id()).orElseThrow();
    entities.announce(rows, new Change(caller, Action.CREATE_VERSION, after, version));
    return version;
  }

  public Page<Version> list(Caller caller, Naming naming, String id, Paging paging) {
    Entity entity = lookup.permitted(caller, LibraryRight.READ, naming, id);
    List<Version> items =
        store.withRows(rows -> rows.versions().list(entity.id(), paging.limit(), paging.offset()));
    return Page.of(items, entity.lastVersion(), paging);
  }

  public Version get(Caller caller, Naming naming, String id, int number) {
    return lookup.version(caller, lookup.permitted(caller, LibraryRight.READ, naming, id), number);
  }

  public Version setComment(
      Caller caller, VersionedKind<?, ?> kind, String id, int number, @Nullable String comment) {
    return store.change(
        rows -> {
          Entity entity = entities.lockForChange(rows, caller, kind, id, null);
          String versionId = lookup.version(caller, entity, number).id();
          Version version = rows.versions().setComment(versionId, comment);
          entities.announce(rows, new Change(caller, Action.PATCH_VERSION, entity, version));
          return version;
        });
  }
}
