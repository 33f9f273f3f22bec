package org.sqlib.access;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one caller may do. Asked on the hot path, so it answers from memory. */
public interface Grants {
  /** An administrator's. */
  Grants ALL =
      new Grants() {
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
      };

  boolean isAdministrator();

  boolean allows(LibraryRight right, String libraryId);

  /** Whether a backend may be used; {@code libraryId} is that of the saved text, if it is saved. */
  boolean allows(BackendRight right, String backendId, @Nullable String libraryId);

  /** The libraries and backends on which the caller holds any right; empty means no restriction. */
  Optional<Set<String>> visibleIds();

  default boolean sees(String libraryOrBackendId) {
    return visibleIds().map(ids -> ids.contains(libraryOrBackendId)).orElse(true);
  }
}
