package org.sqlib.sparql;

import java.util.Map;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryException;
import org.apache.jena.sparql.lang.SyntaxVarScope;

/** How a text stands to SPARQL's grammar, whatever sqlib makes of its slots. */
public enum Grammar {
  STANDARD,
  /** It breaks only the rules on what may be selected or assigned, as some stores allow. */
  LOOSELY_SCOPED;

  /**
   * Reads a text, which fits the grammar or is refused.
   *
   * @throws org.sqlib.spi.SqlibException saying where it does not
   */
  public static Grammar of(String text, Map<String, String> prefixes, boolean isUpdate) {
    if (isUpdate) {
      Parsed.update(text, prefixes);
      return STANDARD;
    }
    Query query = Parsed.query(text, prefixes, unchecked -> {});
    try {
      SyntaxVarScope.check(query);
      return STANDARD;
    } catch (QueryException e) {
      return LOOSELY_SCOPED;
    }
  }
}
