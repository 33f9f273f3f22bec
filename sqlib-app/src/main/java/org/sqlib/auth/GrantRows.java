package org.sqlib.auth;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;

/** The SQL of grants. */
record GrantRows(Handle handle) {
  private static final String MATCHING =
      """
       FROM access_grant
      WHERE (CAST(:subject AS text) IS NULL OR subject = :subject)
        AND (CAST(:target AS text) IS NULL OR :target IN (library_id, backend_id))
        AND (:everywhere OR library_id = ANY(:libraries))
      """;

  /** A backend that someone defined, and the libraries that its data comes from. */
  record OwnBackend(String id, String type, List<String> sourceLibraries) {}

  void insert(Grant grant) {
    handle
        .createUpdate(
            """
            INSERT INTO access_grant
              (id, subject, library_id, backend_id, rights, libraries, created_by, created_at)
            VALUES (:id, :subject, :libraryId, :backendId, :rightNames, :covered, :createdBy,
              :createdAt)
            """)
        .bindMethods(grant)
        .bindArray("rightNames", String.class, grant.rights().stream().map(Right::name).toList())
        .bindArray("covered", String.class, grant.libraries())
        .execute();
  }

  Optional<Grant> find(String id) {
    return grants(handle.select("SELECT * FROM access_grant WHERE id = ?", id)).stream()
        .findFirst();
  }

  boolean delete(String id) {
    return handle.execute("DELETE FROM access_grant WHERE id = ?", id) > 0;
  }

  List<Grant> heldBy(List<String> subjects) {
    return grants(
        handle
            .createQuery("SELECT * FROM access_grant WHERE subject = ANY(:subjects)")
            .bindArray("subjects", String.class, subjects));
  }

  /** {@code libraries} is null for the grants on anything. */
  Page<Grant> list(
      @Nullable String subject,
      @Nullable String targetId,
      @Nullable Collection<String> libraries,
      Paging paging) {
    Query items =
        handle
            .createQuery(
                "SELECT *" + MATCHING + "ORDER BY created_at, id LIMIT :limit OFFSET :offset")
            .bindMethods(paging);
    Query total = handle.createQuery("SELECT count(*)" + MATCHING);
    for (Query query : List.of(items, total)) {
      query
          .bind("subject", subject)
          .bind("target", targetId)
          .bind("everywhere", libraries == null)
          .bindArray("libraries", String.class, libraries == null ? List.of() : libraries);
    }
    return Page.of(grants(items), total.mapTo(Long.class).one(), paging);
  }

  List<OwnBackend> backendsCreatedBy(String callerId) {
    return handle
        .select(
            """
            SELECT backend.id, backend.definition, array_agg(DISTINCT source.library_id) AS libraries
            FROM entity backend
              JOIN reference ON reference.source_entity_id = backend.id
              JOIN entity source ON source.id = reference.target_entity_id
            WHERE backend.kind = 'backend' AND backend.created_by = ?
            GROUP BY backend.id
            """,
            callerId)
        .map(
            (row, context) ->
                new OwnBackend(
                    row.getString("id"),
                    Json.parse(row.getString("definition")).path("backendType").asText(),
                    texts(row, "libraries")))
        .list();
  }

  private static List<Grant> grants(Query query) {
    return query
        .map(
            (row, context) ->
                new Grant(
                    row.getString("id"),
                    row.getString("subject"),
                    row.getString("library_id"),
                    row.getString("backend_id"),
                    texts(row, "rights").stream().map(Right::valueOf).toList(),
                    texts(row, "libraries"),
                    row.getString("created_by"),
                    row.getTimestamp("created_at").toInstant()))
        .list();
  }

  private static List<String> texts(ResultSet row, String column) throws SQLException {
    return Arrays.asList((String[]) row.getArray(column).getArray());
  }
}
