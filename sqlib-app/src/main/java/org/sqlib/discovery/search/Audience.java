package org.sqlib.discovery.search;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Grants;
import org.sqlib.access.LibraryRight;

/**
 * The entries that one caller may find, as labels.
 *
 * @param withheld labels of what is hidden inside libraries that the caller can see
 */
public record Audience(boolean unrestricted, Set<String> labels, Set<String> withheld) {
  /** Whoever holds any right on the library or backend. */
  public static String anyoneIn(String scopeId) {
    return "see " + scopeId;
  }

  public static String readersOf(String libraryId) {
    return "read " + libraryId;
  }

  public static String explorersOf(String backendId) {
    return "explore " + backendId;
  }

  public static Audience of(Grants grants) {
    Optional<Set<String>> visible = grants.visibleIds();
    var audience = new Audience(visible.isEmpty(), new HashSet<>(), new HashSet<>());
    for (String id : visible.orElse(Set.of())) {
      audience.labels.add(anyoneIn(id));
      if (!id.startsWith("urn:sqlib:backend:")) {
        (grants.allows(LibraryRight.READ, id) ? audience.labels : audience.withheld)
            .add(readersOf(id));
      } else if (grants.allows(BackendRight.QUERY_ADHOC, id, null)) {
        audience.labels.add(explorersOf(id));
      }
    }
    return audience;
  }

  public boolean finds(Entry entry) {
    return unrestricted || labels.contains(entry.audience());
  }

  public boolean reads(Entry entry) {
    return unrestricted || labels.contains(readersOf(entry.scopeId()));
  }
}
