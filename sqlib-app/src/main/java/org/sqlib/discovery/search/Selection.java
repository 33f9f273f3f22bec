package org.sqlib.discovery.search;

import java.util.Set;

/** Which entries a caller asks about; an empty set of kinds or scopes does not restrict. */
public record Selection(Audience audience, Set<String> kinds, Set<String> scopeIds) {
  public boolean includes(Entry entry) {
    return audience.finds(entry)
        && (scopeIds.isEmpty() || scopeIds.contains(entry.scopeId()))
        && (kinds.isEmpty() || kinds.stream().anyMatch(entry::isOf));
  }
}
