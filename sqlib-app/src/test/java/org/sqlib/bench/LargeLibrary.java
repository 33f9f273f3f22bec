package org.sqlib.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sqlib.database.Database;
import org.sqlib.database.DatabaseSettings;

/** Whether reading slows down as the library grows. The copies are made in SQL, to save time. */
final class LargeLibrary {
  private static final List<String> NAMES = List.of("get", "list", "tools/list");

  private LargeLibrary() {}

  static void measure(Setup setup, int warmUp, int seconds) throws IOException {
    String id = setup.queryIds().get(Workload.LOOKUP.name());
    List<Request> requests =
        List.of(
            new Request(setup.api(), "/queries/" + id, ""),
            new Request(setup.api(), "/queries?libraryId=bench", ""),
            setup.mcp("tools/list", Map.of()));
    System.out.println();
    int stored = setup.queryIds().size();
    for (int wanted : new int[] {100, 10_000}) {
      copy(setup, id, stored + 1, wanted);
      stored = wanted;
      List<String> medians = new ArrayList<>();
      for (int i = 0; i < requests.size(); i++) {
        requests.get(i).load(1, Math.max(1, warmUp));
        medians.add(
            "%s %.2f ms".formatted(NAMES.get(i), requests.get(i).load(1, seconds).median()));
      }
      int total = setup.api().get("/queries").json().get("total").asInt();
      System.out.printf("%,d queries of ten versions: %s%n", total, String.join(", ", medians));
    }
  }

  private static void copy(Setup setup, String id, int first, int last) {
    try (Database database =
        Database.open(new DatabaseSettings(null, null, null, Path.of(setup.database())))) {
      database
          .jdbi()
          .useHandle(
              handle -> {
                handle
                    .createUpdate(
                        """
                WITH copy AS (
                  INSERT INTO entity (id, kind, library_id, name, definition, current_version_id,
                                      current_version, last_version, created_by)
                  SELECT 'urn:sqlib:query:' || md5(n || '')::uuid, kind, library_id, name, definition,
                         'urn:sqlib:query-version:' || md5('urn:sqlib:query:' || md5(n || '')::uuid || 10)::uuid,
                         10, 10, created_by
                  FROM entity, generate_series(:first, :last) n WHERE id = :id
                  RETURNING id)
                INSERT INTO entity_version (id, entity_id, number, content, draft, created_by)
                SELECT 'urn:sqlib:query-version:' || md5(copy.id || n)::uuid, copy.id, n,
                       (content::jsonb - 'tool')::json, false, created_by
                FROM copy, generate_series(1, 10) n, entity_version WHERE entity_id = :id
                """)
                    .bind("id", id)
                    .bind("first", first)
                    .bind("last", last)
                    .execute();
                handle.execute("ANALYZE");
              });
    }
    // Any write through the API makes the server drop what it has cached.
    setup.api().library("Grown to " + last);
  }
}
