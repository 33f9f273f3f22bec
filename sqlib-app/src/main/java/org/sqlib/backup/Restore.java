package org.sqlib.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.copy.CopyIn;
import org.sqlib.backup.Catalogue.ForeignKey;
import org.sqlib.backup.Manifest.Table;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.Maintenance;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Loads a backup into an empty database, in one transaction and at the backup's own schema version.
 * The next server to start migrates it, as it would have the original. Only values come from the
 * file: every name in a statement is the target's own.
 */
public final class Restore {
  /** {@code leftOut} names tables that somebody had put beside sqlib's. */
  public record Outcome(String createdAt, long rows, List<String> leftOut) {}

  private static final int LOOKS_FOR_SERVERS = 20;

  private final DatabaseSettings target;
  private final Handle handle;
  private final Catalogue catalogue;

  private Restore(DatabaseSettings target, Handle handle) {
    this.target = target;
    this.handle = handle;
    this.catalogue = new Catalogue(handle);
  }

  public static Outcome load(Path file, DatabaseSettings target) throws IOException {
    Manifest manifest = BackupFile.verify(file);
    try (Maintenance database = new Maintenance(target);
        Handle handle = Sessions.open(database);
        BackupFile backup = new BackupFile(file)) {
      Restore restore = new Restore(target, handle);
      restore.requireEmpty();
      restore.requireNoServer();
      if (!database.migrateTo(manifest.schemaVersion())) {
        throw BackupFile.tooNew();
      }
      handle.begin();
      try {
        Outcome outcome = restore.copy(backup);
        handle.execute("ANALYZE");
        handle.commit();
        return outcome;
      } finally {
        if (handle.isInTransaction()) {
          handle.rollback();
        }
      }
    } catch (SQLException | JdbiException e) {
      throw Sessions.failure("Cannot restore into " + target, e);
    }
  }

  private void requireEmpty() {
    List<Table> tables = catalogue.tables();
    boolean anothers = !tables.isEmpty() && catalogue.migrations().isEmpty();
    if (anothers || tables.stream().anyMatch(this::hasRows)) {
      throw refusal("it is not empty");
    }
  }

  private boolean hasRows(Table table) {
    return handle
        .select("SELECT EXISTS (SELECT FROM " + table.name() + ")")
        .mapTo(Boolean.class)
        .one();
  }

  /**
   * A server would go on answering from its cache. One that just stopped is listed a moment more.
   */
  private void requireNoServer() {
    String others =
        """
        SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user
          AND application_name = 'sqlib' AND pid <> pg_backend_pid()
        """;
    for (int look = 0; look < LOOKS_FOR_SERVERS; look++) {
      if (handle.select(others).mapTo(Long.class).one() == 0) {
        return;
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    throw new SqlibException(
        ErrorCode.CONFLICT, "Another sqlib is using %s. Stop it first.".formatted(target));
  }

  private Outcome copy(BackupFile backup) throws IOException, SQLException {
    Manifest manifest = backup.manifest();
    List<Table> tables = catalogue.tables();
    catalogue.lock(tables, "ACCESS EXCLUSIVE");
    requireEmpty();
    if (!catalogue.migrations().equals(manifest.migrations())
        || !manifest.tables().containsAll(tables)) {
      throw refusal("its schema is not the backup's");
    }

    // Without the keys the tables load in any order, and adding them again checks every row.
    List<ForeignKey> keys = catalogue.foreignKeys();
    keys.forEach(
        key ->
            handle.execute("ALTER TABLE %s DROP CONSTRAINT %s".formatted(key.table(), key.name())));
    long rows = 0;
    List<String> leftOut = new ArrayList<>();
    for (Table table : manifest.tables()) {
      if (tables.contains(table)) {
        rows += copyRows(backup, table);
      } else {
        backup.skipTable();
        leftOut.add(table.name());
      }
    }
    backup.requireEnd();
    for (ForeignKey key : keys) {
      handle.execute(
          "ALTER TABLE %s ADD CONSTRAINT %s %s"
              .formatted(key.table(), key.name(), key.definition()));
    }
    for (String sequence : catalogue.sequences().keySet()) {
      long last = manifest.sequences().getOrDefault(sequence, 0L);
      handle.execute("ALTER SEQUENCE " + sequence + " RESTART WITH " + (last + 1));
      // A restarted sequence shows no last value, which the next backup needs.
      if (last > 0) {
        handle.execute("SELECT setval(?::regclass, ?)", sequence, last);
      }
    }
    return new Outcome(manifest.createdAt(), rows, leftOut);
  }

  private long copyRows(BackupFile backup, Table table) throws IOException, SQLException {
    CopyIn copy = catalogue.copier().copyIn(Catalogue.copy(table, "FROM STDIN"));
    try {
      for (String row = backup.row(); row != null; row = backup.row()) {
        byte[] bytes = (row + "\n").getBytes(UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
      }
      return copy.endCopy();
    } finally {
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    }
  }

  private SqlibException refusal(String reason) {
    return new SqlibException(
        ErrorCode.CONFLICT,
        "Cannot restore into %s: %s. Set SQLIB_DATA_DIR or SQLIB_DATABASE_URL to a new one, and restore before starting a server on it."
            .formatted(target, reason));
  }
}
