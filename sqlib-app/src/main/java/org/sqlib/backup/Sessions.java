package org.sqlib.backup;

import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.sqlib.database.Maintenance;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Connections for work that takes as long as the database is large. */
final class Sessions {
  private Sessions() {}

  static Handle open(Maintenance database) {
    Handle handle = Jdbi.open(database::connect);
    handle.execute("SET statement_timeout = 0");
    handle.execute("SET idle_in_transaction_session_timeout = 0");
    handle.execute("SET synchronous_commit = on");
    return handle;
  }

  static SqlibException failure(String attempt, Exception cause) {
    return new SqlibException(ErrorCode.UNAVAILABLE, attempt + ": " + cause.getMessage(), cause);
  }
}
