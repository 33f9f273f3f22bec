package org.sqlib.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;

/** The SQL for versions. */
final class SqlVersionRows implements VersionRows {
  private final Handle handle;

  SqlVersionRows(Handle handle) {
    this.handle = handle;
  }

  @Override
  public Optional<Version> find(String id) {
    return handle
        .select("SELECT * FROM entity_version WHERE id = ?", id)
        .map(SqlVersionRows::read)
        .findOne();
  }

  /** Numbers have no gaps, so an offset needs no scan. */
  @Override
  public List<Version> list(String entityId, int limit, int offset) {
    return handle
        .select(
            "SELECT * FROM entity_version WHERE entity_id = ? AND number > ? ORDER BY number LIMIT ?",
            entityId,
            offset,
            limit)
        .map(SqlVersionRows::read)
        .list();
  }

  @Override
  public List<Version> current(String libraryId, String kind) {
    return handle
        .select(
            """
            SELECT v.* FROM entity e JOIN entity_version v ON v.id = e.current_version_id
            WHERE e.library_id = ? AND e.kind = ? ORDER BY e.position""",
            libraryId,
            kind)
        .map(SqlVersionRows::read)
        .list();
  }

  /** By text, since PostgreSQL's JSON operators fail on a string that holds NUL. */
  @Override
  public List<Version> currentMentioning(String libraryId, String text) {
    return handle
        .select(
            """
            SELECT v.* FROM entity e JOIN entity_version v ON v.id = e.current_version_id
            WHERE e.library_id = ? AND strpos(v.content::text, ?) > 0 ORDER BY e.position""",
            libraryId,
            text)
        .map(SqlVersionRows::read)
        .list();
  }

  /** The head's row lock keeps the numbers without gaps. */
  @Override
  public Version append(Entity entity, Object content, @Nullable String comment, String createdBy) {
    return handle
        .createQuery(
            """
            WITH head AS (
              UPDATE entity SET last_version = last_version + 1, revision = revision + 1,
                updated_at = now()
              WHERE id = :entity RETURNING last_version)
            INSERT INTO entity_version (id, entity_id, number, content, comment, draft, created_by)
            SELECT :id, :entity, last_version, CAST(:content AS json), :comment, true, :createdBy
            FROM head RETURNING *""")
        .bind("id", Ids.mintVersion(entity.kind()))
        .bind("entity", entity.id())
        .bind("content", Json.write(content))
        .bind("comment", comment)
        .bind("createdBy", createdBy)
        .map(SqlVersionRows::read)
        .one();
  }

  @Override
  public Version makeCurrent(Version version) {
    handle.execute(
        "UPDATE entity SET current_version_id = ?, current_version = ? WHERE id = ?",
        version.id(),
        version.number(),
        version.entityId());
    return clearDraft(version.id());
  }

  @Override
  public Version clearDraft(String id) {
    return handle
        .select("UPDATE entity_version SET draft = false WHERE id = ? RETURNING *", id)
        .map(SqlVersionRows::read)
        .one();
  }

  @Override
  public Version setComment(String id, @Nullable String comment) {
    return handle
        .createQuery("UPDATE entity_version SET comment = :comment WHERE id = :id RETURNING *")
        .bind("comment", comment)
        .bind("id", id)
        .map(SqlVersionRows::read)
        .one();
  }

  @Override
  public void addChunk(String versionId, int number, byte[] bytes) {
    handle.execute(
        "INSERT INTO payload_chunk VALUES (?, ?, ?, true)",
        versionId,
        number,
        Deflation.deflate(bytes));
  }

  @Override
  public Optional<byte[]> chunk(String versionId, int number) {
    return handle
        .select(
            "SELECT bytes, deflated FROM payload_chunk WHERE version_id = ? AND number = ?",
            versionId,
            number)
        .map(
            (row, unused) ->
                row.getBoolean("deflated")
                    ? Deflation.inflate(row.getBytes("bytes"))
                    : row.getBytes("bytes"))
        .findOne();
  }

  private static Version read(ResultSet row, StatementContext unused) throws SQLException {
    return new Version(
        row.getString("id"),
        row.getString("entity_id"),
        row.getInt("number"),
        (ObjectNode) Json.parse(row.getString("content")),
        row.getString("comment"),
        row.getBoolean("draft"),
        row.getString("created_by"),
        row.getTimestamp("created_at").toInstant());
  }
}
