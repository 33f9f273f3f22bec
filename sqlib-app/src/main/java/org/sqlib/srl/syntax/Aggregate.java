package org.sqlib.srl.syntax;

import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;

/**
 * One assignment in the brackets of a GROUP.
 *
 * @param argument null for {@code *}
 */
public record Aggregate(
    Var target, Kind kind, boolean distinct, @Nullable Var argument, Position position) {

  /** The aggregate functions of SRL. */
  public enum Kind {
    COUNT,
    SUM,
    MIN,
    MAX
  }
}
