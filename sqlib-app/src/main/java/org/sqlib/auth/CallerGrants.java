package org.sqlib.auth;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sqlib.access.Grants;
import org.sqlib.access.LibraryRight;
import org.sqlib.auth.GrantRows.OwnBackend;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Store;

/** Works out what a signed-in caller may do. */
public final class CallerGrants {
  private static final List<Right> EVERY_BACKEND_RIGHT =
      List.of(Right.QUERY_ADHOC, Right.UPDATE_ADHOC);

  private final Store store;
  private final Set<String> administrators;
  private final Predicate<String> isConfinedType;
  private final AccessCache<List<String>, Grants> cache;

  public CallerGrants(
      AuthSettings settings, Store store, ChangeFeed changes, Predicate<String> isConfinedType) {
    this.store = store;
    List<String> groups = settings.oidc() == null ? List.of() : settings.oidc().adminGroups();
    this.administrators =
        Stream.concat(Stream.of(Subjects.ADMIN_KEY), groups.stream().map(Subjects::group))
            .collect(Collectors.toUnmodifiableSet());
    this.isConfinedType = isConfinedType;
    this.cache = new AccessCache<>(changes);
  }

  Grants of(Identity caller) {
    return cache.get(caller.subjects(), () -> Optional.of(load(caller))).orElseThrow();
  }

  private Grants load(Identity caller) {
    if (caller.subjects().stream().anyMatch(administrators::contains)) {
      return Grants.ALL;
    }
    return store.read(
        handle -> {
          GrantRows rows = new GrantRows(handle);
          List<Grant> held = new ArrayList<>(rows.heldBy(caller.subjects()));
          Grants given = HeldGrants.sum(held);
          rows.backendsCreatedBy(caller.getName()).stream()
              .filter(backend -> revealsNothingNew(backend, given))
              .forEach(backend -> held.add(creatorsGrant(caller.getName(), backend)));
          return HeldGrants.sum(held);
        });
  }

  /** A stored grant would let its creator go on reading a library through it after losing that. */
  private boolean revealsNothingNew(OwnBackend backend, Grants given) {
    return isConfinedType.test(backend.type())
        && backend.sourceLibraries().stream()
            .allMatch(libraryId -> given.allows(LibraryRight.READ, libraryId));
  }

  private static Grant creatorsGrant(String creator, OwnBackend backend) {
    return new Grant(
        backend.id(),
        creator,
        null,
        backend.id(),
        EVERY_BACKEND_RIGHT,
        List.of(),
        creator,
        Instant.EPOCH);
  }
}
