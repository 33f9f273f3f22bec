package org.sqlib.access;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An administrator's grants. */
final class AllGrants implements Grants {
  @Override
  public boolean isAdministrator() {
    return true;
  }

  @Override
  public boolean allows(LibraryRight right, String libraryId) {
    return true;
  }

  @Override
  public boolean allows(BackendRight right, String backendId, @Nullable String libraryId) {
    return true;
  }

  @Override
  public Optional<Set<String>> visibleIds() {
    return Optional.empty();
  }
}
