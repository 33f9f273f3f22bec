package org.sqlib.backup;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.sqlib.backup.Manifest.Migration;
import org.sqlib.backup.Manifest.Table;

/** What PostgreSQL says is in the current schema. Names come quoted for use in SQL. */
record Catalogue(Handle handle) {
  record ForeignKey(String table, String name, String definition) {}

  /** Every table but the migration history and those that an extension brought. */
  List<Table> tables() {
    return handle
        .select(
            """
            SELECT quote_ident(relname) AS name,
                   ARRAY(SELECT quote_ident(attname) FROM pg_attribute
                         WHERE attrelid = c.oid AND attnum > 0
                           AND NOT attisdropped AND attgenerated = ''
                         ORDER BY attnum) AS columns
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE nspname = current_schema() AND relkind = 'r'
              AND relname <> 'flyway_schema_history'
              AND NOT EXISTS (SELECT FROM pg_depend
                              WHERE classid = 'pg_class'::regclass AND objid = c.oid
                                AND deptype = 'e')
            ORDER BY relname
            """)
        .map(
            (row, context) ->
                new Table(row.getString(1), List.of((String[]) row.getArray(2).getArray())))
        .list();
  }

  /** The last value of each sequence, which is 0 for one that was never used. */
  Map<String, Long> sequences() {
    Map<String, Long> values = new TreeMap<>();
    handle
        .select(
            """
            SELECT quote_ident(sequencename), last_value FROM pg_sequences
            WHERE schemaname = current_schema()
            """)
        .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
        .forEach(sequence -> values.put(sequence.getKey(), sequence.getValue()));
    return values;
  }

  List<Migration> migrations() {
    if (handle
        .select("SELECT to_regclass('flyway_schema_history') IS NULL")
        .mapTo(Boolean.class)
        .one()) {
      return List.of();
    }
    return handle
        .select(
            """
            SELECT version, checksum FROM flyway_schema_history
            WHERE success AND type = 'SQL' AND version IS NOT NULL ORDER BY installed_rank
            """)
        .map((row, context) -> new Migration(row.getString(1), row.getInt(2)))
        .list();
  }

  List<ForeignKey> foreignKeys() {
    return handle
        .select(
            """
            SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(c.oid)
            FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace
            WHERE nspname = current_schema() AND contype = 'f'
            """)
        .map((row, context) -> new ForeignKey(row.getString(1), row.getString(2), row.getString(3)))
        .list();
  }

  void lock(List<Table> tables, String mode) {
    tables.forEach(table -> handle.execute("LOCK " + table.name() + " IN " + mode + " MODE"));
  }

  CopyManager copier() throws SQLException {
    return handle.getConnection().unwrap(PGConnection.class).getCopyAPI();
  }

  static String copy(Table table, String direction) {
    return "COPY %s (%s) %s".formatted(table.name(), String.join(", ", table.columns()), direction);
  }
}
