package org.sqlib.store;

import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Rows in PostgreSQL. */
record SqlStorage(Jdbi jdbi, ChangeFeed changes) implements Storage {
  private record SqlRows(Handle sql, ChangeFeed changes) implements Rows {
    @Override
    public EntityRows entities() {
      return new SqlEntityRows(sql);
    }

    @Override
    public VersionRows versions() {
      return new SqlVersionRows(sql);
    }

    @Override
    public void announce(String topic) {
      changes.publish(sql, topic);
    }
  }

  @Override
  public <T> T read(Function<Rows, T> work) {
    return jdbi.withHandle(handle -> work.apply(new SqlRows(handle, changes)));
  }

  @Override
  public <T> T inTransaction(Function<Rows, T> work) {
    return jdbi.inTransaction(handle -> work.apply(new SqlRows(handle, changes)));
  }
}
