package org.sqlib.query;

import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** Lets another feature refuse or complete a query version as it is saved. */
public interface VersionCheck {
  /** Returns the content to store; {@code current} is that of the query's current version. */
  QueryContent check(
      Entity query, SparqlTemplate template, QueryContent content, @Nullable QueryContent current);

  /** Runs in the transaction that makes a new or an earlier version current. */
  default void checkPromotion(Entity query, Version version) {}
}
