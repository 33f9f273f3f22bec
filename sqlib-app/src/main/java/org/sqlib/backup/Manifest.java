package org.sqlib.backup;

import java.util.List;
import java.util.Map;

/** What a backup holds. The migrations are in the order of their running. */
record Manifest(
    String createdAt, List<Migration> migrations, List<Table> tables, Map<String, Long> sequences) {

  record Migration(String version, int checksum) {}

  record Table(String name, List<String> columns) {}

  String schemaVersion() {
    return migrations.get(migrations.size() - 1).version();
  }
}
