package org.sqlib.auth;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.sqlib.access.BackendRight;
import org.sqlib.access.LibraryRight;

/** A right as a grant names it. */
public enum Right {
  READ(LibraryRight.READ),
  EXECUTE(LibraryRight.EXECUTE),
  WRITE(LibraryRight.WRITE, LibraryRight.READ, LibraryRight.EXECUTE),
  ADMIN(LibraryRight.values()),
  QUERY_SAVED,
  QUERY_ADHOC,
  UPDATE_SAVED,
  UPDATE_ADHOC,
  /** Everything, on the whole server. */
  ADMINISTRATOR;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<LibraryRight> onLibrary;

  Right(LibraryRight... onLibrary) {
    this.onLibrary = Set.of(onLibrary);
  }

  Set<LibraryRight> onLibrary() {
    return onLibrary;
  }

  Optional<BackendRight> onBackend() {
    return switch (this) {
      case QUERY_SAVED, QUERY_ADHOC, UPDATE_SAVED, UPDATE_ADHOC ->
          Optional.of(BackendRight.valueOf(name()));
      case READ, EXECUTE, WRITE, ADMIN, ADMINISTRATOR -> Optional.empty();
    };
  }

  boolean namesLibraries() {
    return this == QUERY_SAVED || this == UPDATE_SAVED;
  }

  @JsonValue
  public String wireName() {
    return name().toLowerCase(Locale.ROOT).replace('_', ':');
  }
}
