package org.sqlib.srl.analysis;

import org.jspecify.annotations.Nullable;

/**
 * A text to be analysed.
 *
 * @param id equal for sources that are the same document, which is then read only once
 * @param name what messages call it; null for the text that the caller sent
 */
public record Source(String id, @Nullable String name, String text) {
  /** A caller's text, which has no location of its own. */
  public static Source of(String text) {
    return new Source("", null, text);
  }
}
