package org.sqlib.operations;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.sqlib.TestServer;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.Maintenance;

/** A direct look at a database. */
final class Databases {
  private Databases() {}

  static <T> T ask(DatabaseSettings settings, HandleCallback<T, RuntimeException> question) {
    try (Maintenance database = new Maintenance(settings)) {
      return Jdbi.create(database::connect).withHandle(question);
    }
  }

  /** Every table's rows, the constraints and the sequences, as text. */
  static Map<String, List<String>> contents(DatabaseSettings settings) {
    return ask(
        settings,
        handle -> {
          Map<String, List<String>> contents = new TreeMap<>();
          for (String table :
              texts(handle, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
            String row = table.equals("flyway_schema_history") ? "(version, checksum)" : "t";
            contents.put(table, texts(handle, "SELECT " + row + "::text FROM " + table + " t"));
          }
          contents.put(
              "sequences",
              texts(handle, "SELECT (sequencename, last_value)::text FROM pg_sequences"));
          contents.put(
              "constraints",
              texts(
                  handle,
                  "SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace"));
          return contents;
        });
  }

  static Map<String, String> variables(DatabaseSettings external) {
    return Map.of(
        "SQLIB_DATABASE_URL", external.url(),
        "SQLIB_DATABASE_USER", external.user(),
        "SQLIB_DATABASE_PASSWORD", external.password());
  }

  static TestServer.Builder serverOn(DatabaseSettings external) {
    TestServer.Builder builder = TestServer.builder();
    variables(external).forEach(builder::env);
    return builder;
  }

  private static List<String> texts(Handle handle, String sql) {
    return handle.select(sql).mapTo(String.class).list().stream().sorted().toList();
  }
}
