package org.sqlib.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.sqlib.spi.SqlibException;

/** Refuses an operator's database that sqlib cannot work in, and says what to change. */
final class Suitability {
  private static final int WAIT_MILLIS = 5000;
  private static final String FACTS =
      """
      SELECT current_setting('server_encoding') AS encoding,
        current_schema() AS schema,
        has_schema_privilege(current_schema(), 'CREATE') AS may_create,
        count(*) AS tables,
        count(*) FILTER (WHERE tablename = 'flyway_schema_history') > 0 AS migrated
      FROM pg_tables WHERE schemaname = current_schema()
      """;

  private Suitability() {}

  /**
   * A pooler that shares sessions drops notifications without a word, and a replica would then go
   * on serving old versions and revoked grants.
   */
  static void checkSessions(DataSource database, Statement listener) throws SQLException {
    String channel = "sqlib_probe_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    listener.execute("LISTEN " + channel);
    try (Connection other = database.getConnection();
        Statement sender = other.createStatement()) {
      sender.execute("NOTIFY " + channel);
    }
    var heard = listener.getConnection().unwrap(PGConnection.class).getNotifications(WAIT_MILLIS);
    if (heard.length == 0) {
      throw SqlibException.invalid(
          "The database's notifications do not reach sqlib. Connect to it directly, or put the connection pooler in session mode.");
    }
  }

  static void checkSchema(Statement statement) throws SQLException {
    try (ResultSet facts = statement.executeQuery(FACTS)) {
      facts.next();
      if (facts.getBoolean("migrated")) {
        return;
      }
      String encoding = facts.getString("encoding");
      String schema = facts.getString("schema");
      if (!encoding.equals("UTF8")) {
        throw SqlibException.invalid(
            "The database's encoding is %s. Create it with ENCODING 'UTF8'.".formatted(encoding));
      }
      if (schema == null) {
        throw SqlibException.invalid(
            "The database has no schema that its user may use. Create the one that the URL's currentSchema names, owned by that user.");
      }
      if (!facts.getBoolean("may_create")) {
        throw SqlibException.invalid(
            "The database's user may not create tables in the schema %s. Make that user its owner, or grant CREATE on it."
                .formatted(schema));
      }
      if (facts.getLong("tables") > 0) {
        throw SqlibException.invalid(
            "The schema %s holds another program's tables. Give sqlib an empty database, or name an empty schema with ?currentSchema= in the URL."
                .formatted(schema));
      }
    }
  }
}
