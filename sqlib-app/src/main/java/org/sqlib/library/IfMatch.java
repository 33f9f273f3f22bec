package org.sqlib.library;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/** Compares an If-Match value with an entity's revision, which is its ETag. */
final class IfMatch {
  private IfMatch() {}

  static void check(@Nullable String ifMatch, Entity entity) {
    if (ifMatch == null || ifMatch.strip().equals("*")) {
      return;
    }
    // A compressing proxy weakens an ETag, or adds a suffix to it.
    String current = "(W/)?\"?" + entity.revision() + "(-+gzip)?\"?";
    if (Arrays.stream(ifMatch.split(",")).noneMatch(tag -> tag.strip().matches(current))) {
      throw new SqlibException(
          ErrorCode.STALE,
          "'%s' has changed and is now at revision %d. Read it again, then resend your change."
              .formatted(entity.name(), entity.revision()));
    }
  }
}
