package org.sqlib.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Brings a database's schema up to this program's. */
final class Migrations {
  private Migrations() {}

  static void apply(DataSource database, String classpathFolder) throws SQLException {
    apply(database, classpathFolder, MigrationVersion.LATEST);
  }

  static void apply(DataSource database, String classpathFolder, MigrationVersion target)
      throws SQLException {
    // Flyway's own lock polls once a second and does not cover its look at an empty schema.
    try (Connection lock = database.getConnection();
        Statement statement = lock.createStatement()) {
      Suitability.checkSessions(database, statement);
      statement.execute("SELECT pg_advisory_lock(hashtext('sqlib migrations'))");
      Suitability.checkSchema(statement);
      migrate(
          Flyway.configure(Migrations.class.getClassLoader())
              .dataSource(database)
              .locations("classpath:" + classpathFolder)
              .ignoreMigrationPatterns(new String[0])
              .validateMigrationNaming(true)
              .target(target)
              .load());
    }
  }

  private static void migrate(Flyway flyway) {
    try {
      flyway.migrate();
    } catch (FlywayValidateException e) {
      boolean newer =
          Arrays.stream(flyway.info().applied())
              .anyMatch(migration -> migration.getState() == MigrationState.FUTURE_SUCCESS);
      throw new SqlibException(
          ErrorCode.CONFLICT,
          newer
              ? "The database was written by a newer sqlib. Run that version or a later one."
              : "The database's schema is not one that this sqlib knows. " + e.getMessage(),
          e);
    } catch (FlywayException e) {
      throw new SqlibException(
          ErrorCode.UNAVAILABLE, "Cannot migrate the database. " + e.getMessage(), e);
    }
  }
}
