package org.sqlib.sparql;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Var;

/** A stretch of the author's text that is rewritten before the text is sent. */
sealed interface Hole {
  Comparator<Hole> IN_TEXT_ORDER = Comparator.comparingInt(Hole::start).thenComparingInt(Hole::end);

  int start();

  int end();

  /**
   * One VALUES clause of a slot.
   *
   * @param trailing whether it follows a query's or subquery's WHERE clause
   */
  record Values(int start, int end, int slot, List<Var> variables, boolean trailing)
      implements Hole {}

  /**
   * The digits of a named LIMIT or OFFSET.
   *
   * @param marker what stands in for it in a plannable query
   */
  record Count(
      int start, int end, boolean isLimit, boolean outermost, NamedNumber number, long marker)
      implements Hole {}

  /** A use of a variable that its one value replaces. */
  record Constant(int start, int end, int slot, Var variable) implements Hole {}

  /** Where the library's prefixes are declared. */
  record Declarations(int start, int end, Map<String, String> prefixes) implements Hole {}
}
