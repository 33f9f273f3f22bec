package org.sqlib.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;
import org.sqlib.json.Json;

/** The SQL for heads and the references between them. */
final class SqlEntityRows implements EntityRows {
  private final Handle handle;

  SqlEntityRows(Handle handle) {
    this.handle = handle;
  }

  @Override
  public Optional<Entity> find(String idOrSlug) {
    return handle
        .createQuery("SELECT * FROM entity WHERE id = :key OR slug = :key")
        .bind("key", idOrSlug)
        .map(SqlEntityRows::read)
        .findFirst();
  }

  @Override
  public Optional<Entity> lockForChange(String id) {
    return locked(id, "FOR NO KEY UPDATE");
  }

  @Override
  public Optional<Entity> lockForDelete(String id) {
    return locked(id, "FOR UPDATE");
  }

  @Override
  public Optional<Entity> lockAgainstDelete(String id) {
    return locked(id, "FOR KEY SHARE");
  }

  private Optional<Entity> locked(String id, String lock) {
    return handle
        .createQuery("SELECT * FROM entity WHERE id = :id " + lock)
        .bind("id", id)
        .map(SqlEntityRows::read)
        .findOne();
  }

  @Override
  public void lockNames(String pool) {
    handle.execute("SELECT pg_advisory_xact_lock(hashtext(?))", pool);
  }

  @Override
  public List<Entity> list(EntityFilter filter, int limit, int offset) {
    return filtered("*", filter, " ORDER BY position LIMIT :limit OFFSET :offset")
        .bind("limit", limit)
        .bind("offset", offset)
        .map(SqlEntityRows::read)
        .list();
  }

  @Override
  public Map<String, Long> revisions(String libraryId) {
    return handle
        .select("SELECT id, revision FROM entity WHERE library_id = ?", libraryId)
        .reduceResultSet(
            new HashMap<String, Long>(),
            (revisions, row, unused) -> {
              revisions.put(row.getString(1), row.getLong(2));
              return revisions;
            });
  }

  @Override
  public long count(EntityFilter filter) {
    return filtered("count(*)", filter, "").mapTo(Long.class).one();
  }

  private Query filtered(String columns, EntityFilter filter, String tail) {
    var conditions = new StringBuilder("true");
    var values = new HashMap<String, Object>();
    if (filter.kind() != null) {
      conditions.append(" AND kind = :kind");
      values.put("kind", filter.kind());
    }
    if (filter.libraryId() != null) {
      conditions.append(" AND library_id = :library");
      values.put("library", filter.libraryId());
    }
    if (filter.scopeIds() != null) {
      conditions.append(" AND coalesce(library_id, id) = ANY(:scopes)");
      values.put("scopes", filter.scopeIds().toArray(String[]::new));
    }
    if (filter.refersTo() != null) {
      conditions.append(
          " AND id IN (SELECT source_id FROM reference WHERE target_entity_id = :target)");
      values.put("target", filter.refersTo());
    }
    return handle
        .createQuery("SELECT " + columns + " FROM entity WHERE " + conditions + tail)
        .bindMap(values);
  }

  @Override
  public Entity insert(String id, String kind, Head head, String createdBy) {
    return handle
        .createQuery(
            """
            INSERT INTO entity (id, kind, library_id, name, slug, definition, created_by)
            VALUES (:id, :kind, :library, :name, :slug, CAST(:definition AS json), :createdBy)
            RETURNING *""")
        .bindMap(Map.of("id", id, "kind", kind, "createdBy", createdBy, "name", head.name()))
        .bind("library", head.libraryId())
        .bind("slug", head.slug())
        .bind("definition", Json.write(head.definition()))
        .map(SqlEntityRows::read)
        .one();
  }

  @Override
  public Entity update(String id, Head head) {
    return handle
        .createQuery(
            """
            UPDATE entity SET name = :name, slug = :slug, definition = CAST(:definition AS json),
              revision = revision + 1, updated_at = now()
            WHERE id = :id RETURNING *""")
        .bind("id", id)
        .bind("name", head.name())
        .bind("slug", head.slug())
        .bind("definition", Json.write(head.definition()))
        .map(SqlEntityRows::read)
        .one();
  }

  @Override
  public void delete(String id) {
    handle.execute("DELETE FROM entity WHERE library_id = ? OR id = ?", id, id);
  }

  @Override
  public void setReferences(String sourceId, String sourceEntityId, Collection<String> targetIds) {
    handle.execute("DELETE FROM reference WHERE source_id = ?", sourceId);
    handle
        .createUpdate(
            """
            INSERT INTO reference (source_id, source_entity_id, target_entity_id)
            SELECT DISTINCT :source, :entity, unnest(:targets)""")
        .bind("source", sourceId)
        .bind("entity", sourceEntityId)
        .bindArray("targets", String.class, targetIds)
        .execute();
  }

  @Override
  public List<Entity> referrers(String id) {
    return handle
        .createQuery(
            """
            SELECT * FROM entity
            WHERE id IN (SELECT source_entity_id FROM reference
                         WHERE target_entity_id IN
                           (SELECT id FROM entity WHERE id = :id OR library_id = :id))
              AND id != :id AND library_id IS DISTINCT FROM :id
            ORDER BY position""")
        .bind("id", id)
        .map(SqlEntityRows::read)
        .list();
  }

  private static Entity read(ResultSet row, StatementContext unused) throws SQLException {
    return new Entity(
        row.getString("id"),
        row.getString("kind"),
        row.getString("library_id"),
        row.getString("name"),
        row.getString("slug"),
        (ObjectNode) Json.parse(row.getString("definition")),
        row.getString("current_version_id"),
        row.getObject("current_version", Integer.class),
        row.getInt("last_version"),
        row.getLong("revision"),
        row.getString("created_by"),
        row.getTimestamp("created_at").toInstant(),
        row.getTimestamp("updated_at").toInstant());
  }
}
