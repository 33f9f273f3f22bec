package org.sqlib.auth;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Grants;
import org.sqlib.access.LibraryRight;

/** The sum of some grants, for a caller who is not an administrator. */
final class HeldGrants implements Grants {
  static final Grants NONE = new HeldGrants(List.of());

  private record OnLibrary(LibraryRight right, String libraryId) {}

  private record OnBackend(BackendRight right, String backendId, @Nullable String libraryId) {}

  private final Set<OnLibrary> onLibraries = new HashSet<>();
  private final Set<OnBackend> onBackends = new HashSet<>();
  private final Set<String> visible = new HashSet<>();

  static Grants sum(List<Grant> grants) {
    return grants.stream().anyMatch(grant -> grant.rights().contains(Right.ADMINISTRATOR))
        ? Grants.ALL
        : new HeldGrants(grants);
  }

  private HeldGrants(List<Grant> grants) {
    grants.forEach(grant -> grant.rights().forEach(right -> add(grant, right)));
  }

  private void add(Grant grant, Right right) {
    String libraryId = grant.libraryId();
    if (libraryId != null) {
      visible.add(libraryId);
      right.onLibrary().forEach(implied -> onLibraries.add(new OnLibrary(implied, libraryId)));
    }
    String backendId = grant.backendId();
    if (backendId != null) {
      visible.add(backendId);
      BackendRight held = right.onBackend().orElseThrow();
      if (right.namesLibraries()) {
        grant
            .libraries()
            .forEach(covered -> onBackends.add(new OnBackend(held, backendId, covered)));
      } else {
        onBackends.add(new OnBackend(held, backendId, null));
      }
    }
  }

  @Override
  public boolean isAdministrator() {
    return false;
  }

  @Override
  public boolean allows(LibraryRight right, String libraryId) {
    return onLibraries.contains(new OnLibrary(right, libraryId));
  }

  /** Whoever may send any text may also send a saved one. */
  @Override
  public boolean allows(BackendRight right, String backendId, @Nullable String libraryId) {
    BackendRight anyText =
        switch (right) {
          case QUERY_SAVED, QUERY_ADHOC -> BackendRight.QUERY_ADHOC;
          case UPDATE_SAVED, UPDATE_ADHOC -> BackendRight.UPDATE_ADHOC;
        };
    return onBackends.contains(new OnBackend(right, backendId, libraryId))
        || onBackends.contains(new OnBackend(anyText, backendId, null));
  }

  @Override
  public Optional<Set<String>> visibleIds() {
    return Optional.of(Collections.unmodifiableSet(visible));
  }
}
