package org.sqlib.sparql;

import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Var;

/** A stretch of the author's text that is rewritten before the text is sent. */
sealed interface Hole {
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

  /** Where the library's prefixes are declared. */
  record Declarations(int start, int end, Map<String, String> prefixes) implements Hole {}
}
