package org.sqlib.auth;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.HashCode;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.sqlib.json.Json;
import org.sqlib.operation.Page;
import org.sqlib.operation.Paging;

/** The SQL of API keys. */
record KeyRows(Handle handle) {
  ApiKey insert(
      String name, HashCode digest, ObjectNode claims, String createdBy, Instant expiresAt) {
    UUID uuid = UUID.randomUUID();
    return keys(
            """
            INSERT INTO api_key (id, subject, name, digest, claims, created_by, expires_at)
            VALUES (?, ?, ?, ?, CAST(? AS json), ?, ?) RETURNING *
            """,
            "urn:sqlib:key:" + uuid,
            Subjects.key(uuid),
            name,
            digest.asBytes(),
            Json.write(claims),
            createdBy,
            expiresAt)
        .get(0);
  }

  Optional<ApiKey> find(String id) {
    return keys("SELECT * FROM api_key WHERE id = ?", id).stream().findFirst();
  }

  Optional<ApiKey> unrevoked(HashCode digest) {
    return keys("SELECT * FROM api_key WHERE digest = ? AND revoked_at IS NULL", digest.asBytes())
        .stream()
        .findFirst();
  }

  boolean isUsable(String subject) {
    return !keys(
            "SELECT * FROM api_key WHERE subject = ? AND revoked_at IS NULL AND expires_at > now()",
            subject)
        .isEmpty();
  }

  /** Empty if it was revoked before. */
  Optional<ApiKey> revoke(String id) {
    return keys(
            "UPDATE api_key SET revoked_at = now() WHERE id = ? AND revoked_at IS NULL RETURNING *",
            id)
        .stream()
        .findFirst();
  }

  Page<ApiKey> list(Paging paging) {
    return Page.of(
        keys(
            "SELECT * FROM api_key ORDER BY created_at, id LIMIT ? OFFSET ?",
            paging.limit(),
            paging.offset()),
        handle.select("SELECT count(*) FROM api_key").mapTo(Long.class).one(),
        paging);
  }

  private List<ApiKey> keys(String sql, Object... values) {
    return handle
        .select(sql, values)
        .map(
            (row, context) -> {
              Timestamp revokedAt = row.getTimestamp("revoked_at");
              return new ApiKey(
                  row.getString("id"),
                  row.getString("subject"),
                  row.getString("name"),
                  (ObjectNode) Json.parse(row.getString("claims")),
                  row.getString("created_by"),
                  row.getTimestamp("created_at").toInstant(),
                  row.getTimestamp("expires_at").toInstant(),
                  revokedAt == null ? null : revokedAt.toInstant(),
                  null);
            })
        .list();
  }
}
