package org.sqlib.publishing;

import org.jspecify.annotations.Nullable;

/**
 * What a tool call gave.
 *
 * @param body an answer, which the door closes, or a value to be written as JSON
 * @param position which page this is, if the tool pages
 * @param digest the same for equal answers, if this one is cached
 */
public record Outcome(Object body, @Nullable Position position, @Nullable String digest) {
  /** {@code hasMore} is known, not guessed: the row after the page has been seen. */
  public record Position(long limit, long offset, boolean hasMore) {}

  static Outcome of(Object body) {
    return new Outcome(body, null, null);
  }
}
