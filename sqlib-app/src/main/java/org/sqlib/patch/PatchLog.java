package org.sqlib.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;
import org.sqlib.patch.PatchEntry.Status;
import org.sqlib.store.Ids;

/** The {@code patch} table. A preview that is never applied is dropped in time. */
final class PatchLog {
  private static final int PREVIEWS_PER_CALLER = 100;
  private static final String ENTRY =
      """
      id, backend_id, version_id, status, atomic, addition_count, deletion_count,
      created_by, created_at, applied_by, applied_at, reverted_by, reverted_at
      """;

  /** An update's text with its arguments in place, and its effect as lines of N-Quads. */
  record Content(String source, List<String> additions, List<String> deletions) {}

  private final Jdbi jdbi;

  PatchLog(Jdbi jdbi) {
    this.jdbi = jdbi;
  }

  PatchEntry add(
      String backendId,
      @Nullable String versionId,
      boolean atomic,
      Content content,
      String author) {
    return jdbi.inTransaction(
        handle -> {
          handle
              .createUpdate(
                  """
                  DELETE FROM patch WHERE status = 'PREVIEWED' AND (
                    created_at < now() - interval '7 days' OR id IN (
                      SELECT id FROM patch WHERE status = 'PREVIEWED' AND created_by = :author
                      ORDER BY position DESC OFFSET :kept))
                  """)
              .bind("author", author)
              .bind("kept", PREVIEWS_PER_CALLER - 1)
              .execute();
          return handle
              .createQuery(
                  """
                  INSERT INTO patch (id, backend_id, version_id, status, atomic, addition_count,
                    deletion_count, source, additions, deletions, created_by)
                  VALUES (:id, :backend, :version, 'PREVIEWED', :atomic, :additionCount,
                    :deletionCount, :source, :additions, :deletions, :author)
                  RETURNING\s"""
                      + ENTRY)
              .bind("id", Ids.mint("patch"))
              .bind("backend", backendId)
              .bind("version", versionId)
              .bind("atomic", atomic)
              .bind("additionCount", content.additions().size())
              .bind("deletionCount", content.deletions().size())
              .bind("source", content.source().getBytes(UTF_8))
              .bind("additions", String.join("\n", content.additions()).getBytes(UTF_8))
              .bind("deletions", String.join("\n", content.deletions()).getBytes(UTF_8))
              .bind("author", author)
              .map((row, context) -> entry(row))
              .one();
        });
  }

  Optional<PatchEntry> find(String id) {
    if (!id.matches("[a-z0-9:-]{1,100}")) {
      return Optional.empty();
    }
    return jdbi.withHandle(
        handle ->
            handle
                .select("SELECT " + ENTRY + " FROM patch WHERE id = ?", id)
                .map((row, context) -> entry(row))
                .findOne());
  }

  Optional<Content> content(String id) {
    return jdbi.withHandle(
        handle ->
            handle
                .select("SELECT source, additions, deletions FROM patch WHERE id = ?", id)
                .map(
                    (row, context) ->
                        new Content(
                            text(row, "source"),
                            text(row, "additions").lines().toList(),
                            text(row, "deletions").lines().toList()))
                .findOne());
  }

  /** Newest first; all authors' if {@code author} is null. */
  Page<PatchEntry> list(String backendId, @Nullable String author, Paging paging) {
    String from =
        " FROM patch WHERE backend_id = ? AND created_by = coalesce(CAST(? AS text), created_by)";
    return jdbi.withHandle(
        handle ->
            Page.of(
                handle
                    .select(
                        "SELECT " + ENTRY + from + " ORDER BY position DESC LIMIT ? OFFSET ?",
                        backendId,
                        author,
                        paging.limit(),
                        paging.offset())
                    .map((row, context) -> entry(row))
                    .list(),
                handle.select("SELECT count(*)" + from, backendId, author).mapTo(Long.class).one(),
                paging));
  }

  /** Whether the patch was in the first status. Of callers who race, one wins. */
  boolean move(String id, Status from, Status to) {
    return jdbi.withHandle(
            handle ->
                handle.execute(
                    "UPDATE patch SET status = ? WHERE id = ? AND status = ?", to, id, from))
        == 1;
  }

  /** Records who is about to apply or revert, so that an uncertain outcome has its author too. */
  void sign(String id, Status outcome, String caller) {
    String columns =
        outcome == Status.APPLIED ? "(applied_by, applied_at)" : "(reverted_by, reverted_at)";
    jdbi.useHandle(
        handle ->
            handle.execute(
                "UPDATE patch SET " + columns + " = (?, now()) WHERE id = ?", caller, id));
  }

  private static PatchEntry entry(ResultSet row) throws SQLException {
    return new PatchEntry(
        row.getString("id"),
        row.getString("backend_id"),
        row.getString("version_id"),
        Status.valueOf(row.getString("status")),
        row.getBoolean("atomic"),
        row.getInt("addition_count"),
        row.getInt("deletion_count"),
        row.getString("created_by"),
        row.getTimestamp("created_at").toInstant(),
        row.getString("applied_by"),
        instant(row.getTimestamp("applied_at")),
        row.getString("reverted_by"),
        instant(row.getTimestamp("reverted_at")));
  }

  private static @Nullable Instant instant(@Nullable Timestamp time) {
    return time == null ? null : time.toInstant();
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return new String(row.getBytes(column), UTF_8);
  }
}
