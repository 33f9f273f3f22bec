package org.sqlib.database;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;

/** A database as it stands: unlike {@link Database}, opening it migrates nothing. */
public final class Maintenance implements AutoCloseable {
  private static final String MIGRATIONS = "db/migration";

  private final Server server;

  public Maintenance(DatabaseSettings settings) {
    this.server = Server.of(settings);
  }

  /** Whether opening would make a new embedded database. */
  public static boolean wouldCreate(DatabaseSettings settings) {
    return settings.url() == null
        && !Files.isDirectory(settings.dataDirectory().resolve("postgres"));
  }

  /** The caller closes it. */
  public Connection connect() throws SQLException {
    return server.connect();
  }

  /** Migrates no further than a version. False, with nothing changed, if it is an unknown one. */
  public boolean migrateTo(String version) throws SQLException {
    MigrationVersion target = MigrationVersion.fromVersion(version);
    Flyway flyway =
        Flyway.configure(Maintenance.class.getClassLoader())
            .dataSource(Database.dataSource(server))
            .locations("classpath:" + MIGRATIONS)
            .load();
    boolean known =
        Arrays.stream(flyway.info().all())
            .anyMatch(step -> step.getState().isResolved() && target.equals(step.getVersion()));
    if (known) {
      Migrations.apply(Database.dataSource(server), MIGRATIONS, target);
    }
    return known;
  }

  @Override
  public void close() {
    server.close();
  }
}
