package org.sqlib.query;

import org.jspecify.annotations.Nullable;

/**
 * Marks text that only one store understands, and that sqlib therefore cannot parse.
 *
 * @param backendId the only backend that it runs on
 * @param readsOnly the author's word that it does not write; without it, it counts as a write
 */
public record VendorSyntax(String backendId, @Nullable Boolean readsOnly) {
  boolean attestsReading() {
    return Boolean.TRUE.equals(readsOnly);
  }
}
