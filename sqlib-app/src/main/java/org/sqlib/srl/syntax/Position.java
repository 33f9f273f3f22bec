package org.sqlib.srl.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A place in a text. Lines and columns count from 1.
 *
 * @param document which text, unless it is the one that the caller sent
 */
public record Position(@Nullable String document, int line, int column) {
  @Override
  public String toString() {
    return "line " + line + (document == null ? "" : " of " + document);
  }
}
