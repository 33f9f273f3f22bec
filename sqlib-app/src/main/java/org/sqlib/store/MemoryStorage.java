package org.sqlib.store;

import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/**
 * Rows in memory, for a command that loads one library, reads it and ends. Threads take turns. A
 * transaction that fails is not undone, so the rows are refused from then on.
 */
final class MemoryStorage implements Storage, Rows {
  private final MemoryEntityRows entities = new MemoryEntityRows();
  private final MemoryVersionRows versions = new MemoryVersionRows(entities);
  private final ChangeFeed changes;
  private boolean halfChanged;

  MemoryStorage(ChangeFeed changes) {
    this.changes = changes;
  }

  @Override
  public synchronized <T> T read(Function<Rows, T> work) {
    if (halfChanged) {
      throw new IllegalStateException("A change to the library in memory failed part-way.");
    }
    return work.apply(this);
  }

  @Override
  public synchronized <T> T inTransaction(Function<Rows, T> work) {
    try {
      return read(work);
    } catch (RuntimeException e) {
      halfChanged = true;
      throw e;
    }
  }

  @Override
  public EntityRows entities() {
    return entities;
  }

  @Override
  public VersionRows versions() {
    return versions;
  }

  @Override
  public Handle sql() {
    throw new IllegalStateException("A library in memory has no database.");
  }

  @Override
  public void announce(String topic) {
    changes.dispatch(topic);
  }
}
