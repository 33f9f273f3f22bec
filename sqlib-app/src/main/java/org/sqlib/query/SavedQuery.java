package org.sqlib.query;

import java.util.HashSet;
import java.util.Set;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** One version of a query, parsed and ready to bind. */
public record SavedQuery(
    Entity query, Version version, QueryContent content, SparqlTemplate template) {

  /** The slot variables that an update may leave unbound. */
  public Set<String> optionalVariables() {
    Set<String> optional = new HashSet<>();
    if (content.optionalVariables() != null) {
      optional.addAll(content.optionalVariables());
    }
    if (content.tool() != null) {
      optional.addAll(content.tool().optionalVariables());
    }
    return optional;
  }
}
