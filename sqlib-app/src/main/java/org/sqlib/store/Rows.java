package org.sqlib.store;

import org.jdbi.v3.core.Handle;

/** The library's rows as one transaction, or one read, sees them. */
public interface Rows {
  EntityRows entities();

  VersionRows versions();

  /** For the tables of other features, which only a database has. */
  Handle sql();

  /** Tells the {@link ChangeFeed}'s listeners, once the change holds. */
  void announce(String topic);
}
