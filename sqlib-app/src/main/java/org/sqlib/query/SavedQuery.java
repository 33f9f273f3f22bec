package org.sqlib.query;

import java.util.Set;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** One version of a query, parsed and ready to bind. */
public record SavedQuery(
    Entity query, Version version, QueryContent content, SparqlTemplate template) {

  public Set<String> optionalVariables() {
    return content.optionalVariables() == null ? Set.of() : Set.copyOf(content.optionalVariables());
  }
}
