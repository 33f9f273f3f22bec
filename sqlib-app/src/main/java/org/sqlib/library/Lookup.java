package org.sqlib.library;

import java.util.Locale;
import java.util.Optional;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Ids;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/** Finds things for a caller. What they may not see looks exactly like what does not exist. */
public final class Lookup {
  /** A version with its head. */
  public record Target(Entity entity, Version version) {}

  private final Store store;

  public Lookup(Store store) {
    this.store = store;
  }

  /** A head on whose library or backend the caller holds any right. */
  public Entity visible(Caller caller, Naming naming, String idOrSlug) {
    return find(caller, idOrSlug)
        .filter(entity -> entity.kind().equals(naming.kind()))
        .orElseThrow(() -> notFound(naming, idOrSlug));
  }

  public Entity permitted(Caller caller, LibraryRight right, Naming naming, String idOrSlug) {
    Entity entity = visible(caller, naming, idOrSlug);
    require(caller, right, entity.scopeId());
    return entity;
  }

  /** The visible head that an entity id, a version id or a slug belongs to, of whatever kind. */
  public Optional<Entity> owner(Caller caller, String id) {
    return Ids.isVersion(id)
        ? store.version(id).flatMap(version -> find(caller, version.entityId()))
        : find(caller, id);
  }

  /** An entity id means its current version, and a version id is a pin. */
  public Target target(Caller caller, LibraryRight right, Naming naming, String id) {
    Entity entity =
        owner(caller, id)
            .filter(found -> found.kind().equals(naming.kind()))
            .orElseThrow(() -> notFound(naming, id));
    Optional<Version> version = store.versionMeantBy(id);
    if (version.isPresent() && isHidden(caller, entity, version.get())) {
      throw notFound(naming, id);
    }
    require(caller, right, entity.scopeId());
    return new Target(entity, version.orElseThrow(() -> noCurrentVersion(naming, entity)));
  }

  public Version version(Caller caller, Entity entity, int number) {
    return store
        .version(entity.id(), number)
        .filter(version -> !isHidden(caller, entity, version))
        .orElseThrow(
            () ->
                new SqlibException(
                    ErrorCode.NOT_FOUND, "'" + entity.name() + "' has no version " + number + "."));
  }

  public static void require(Caller caller, LibraryRight right, String libraryId) {
    if (!caller.grants().allows(right, libraryId)) {
      String name = right.name().toLowerCase(Locale.ROOT);
      throw new SqlibException(
          ErrorCode.FORBIDDEN, "This needs the '" + name + "' right on " + libraryId + ".");
    }
  }

  static SqlibException notFound(Naming naming, String id) {
    return new SqlibException(
        ErrorCode.NOT_FOUND,
        "There is no %s '%s'. Take an id from %s (GET %s)."
            .formatted(naming.noun(), id, naming.tool("list"), naming.path()));
  }

  private static SqlibException noCurrentVersion(Naming naming, Entity entity) {
    return new SqlibException(
        ErrorCode.CONFLICT,
        "The %s '%s' has no current version. Save one with %s (POST %s/{id}/versions)."
            .formatted(naming.noun(), entity.name(), naming.tool("createVersion"), naming.path()));
  }

  private static boolean isHidden(Caller caller, Entity entity, Version version) {
    return version.draft() && !caller.grants().allows(LibraryRight.READ, entity.scopeId());
  }

  private Optional<Entity> find(Caller caller, String idOrSlug) {
    return store.entity(idOrSlug).filter(entity -> caller.grants().sees(entity.scopeId()));
  }
}
