package org.sqlib.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Grants;
import org.sqlib.access.LibraryRight;

/** Logs what would be denied, each thing once a minute, and allows it. */
final class DryRun {
  private static final Logger LOG = LoggerFactory.getLogger(DryRun.class);

  private final Cache<String, Boolean> logged =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofMinutes(1)).build();

  void wouldDeny(String callerId, String what) {
    if (logged.asMap().putIfAbsent(callerId + " " + what, true) == null) {
      LOG.warn("Would deny {}: {}", callerId, what.replaceAll("\\p{Cc}", "?"));
    }
  }

  Grants lenient(String callerId, Grants real) {
    return new Grants() {
      @Override
      public boolean isAdministrator() {
        return real.isAdministrator() || allowAnyway("acting as an administrator");
      }

      @Override
      public boolean allows(LibraryRight right, String libraryId) {
        return real.allows(right, libraryId)
            || allowAnyway(right.name().toLowerCase(Locale.ROOT) + " on " + libraryId);
      }

      @Override
      public boolean allows(BackendRight right, String backendId, @Nullable String libraryId) {
        return real.allows(right, backendId, libraryId)
            || allowAnyway(
                right.wireName()
                    + " on "
                    + backendId
                    + (libraryId == null ? "" : " for " + libraryId));
      }

      @Override
      public Optional<Set<String>> visibleIds() {
        if (real.visibleIds().isPresent()) {
          wouldDeny(callerId, "listing what they hold no grant on");
        }
        return Optional.empty();
      }

      @Override
      public boolean sees(String id) {
        return real.sees(id) || allowAnyway("seeing " + id);
      }

      private boolean allowAnyway(String what) {
        wouldDeny(callerId, what);
        return true;
      }
    };
  }
}
