package org.sqlib.bundle;

import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.sqlib.json.Json;

/** The SQL that only pushes need. */
final class PushRows {
  private final Handle handle;

  PushRows(Handle handle) {
    this.handle = handle;
  }

  Map<String, String> lastPush(String libraryId) {
    Map<String, String> fingerprints = new HashMap<>();
    handle
        .select("SELECT fingerprints FROM last_push WHERE library_id = ?", libraryId)
        .mapTo(String.class)
        .findOne()
        .map(Json::parse)
        .ifPresent(
            json -> json.forEachEntry((label, print) -> fingerprints.put(label, print.asText())));
    return fingerprints;
  }

  void setLastPush(String libraryId, Map<String, String> fingerprints) {
    handle.execute(
        """
        INSERT INTO last_push VALUES (?, CAST(? AS json))
        ON CONFLICT (library_id) DO UPDATE SET fingerprints = excluded.fingerprints\
        """,
        libraryId,
        Json.write(fingerprints));
  }

  /** True for one transaction in the life of a database. */
  boolean claimExamples() {
    return handle.execute("INSERT INTO examples_offered VALUES (true) ON CONFLICT DO NOTHING") == 1;
  }
}
