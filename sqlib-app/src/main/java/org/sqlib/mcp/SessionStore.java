package org.sqlib.mcp;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Jdbi;
import org.sqlib.json.Json;

/** The sessions table. Times are the database's, so replicas agree on them. */
final class SessionStore {
  private final Jdbi jdbi;
  private final Duration lifetime;
  private final int capacity;

  SessionStore(Jdbi jdbi, Duration lifetime, int capacity) {
    this.jdbi = jdbi;
    this.lifetime = lifetime;
    this.capacity = capacity;
  }

  void insert(Session session) {
    jdbi.useHandle(
        handle ->
            handle
                .createUpdate(
                    """
                    INSERT INTO mcp_sessions (id, owner, endpoint, revision, extensions)
                    VALUES (:id, :owner, :endpoint, :revision, :extensions)""")
                .bind("id", session.id())
                .bind("owner", session.owner())
                .bind("endpoint", session.endpoint())
                .bind("revision", session.handshake().revision())
                .bind("extensions", Json.write(session.handshake().extensions()))
                .execute());
  }

  /** Reads a session that has not expired, and marks it as used. */
  Optional<Session> touch(UUID id) {
    return jdbi.withHandle(
        handle ->
            handle
                .createQuery(
                    """
                    UPDATE mcp_sessions SET used_at = now()
                    WHERE id = :id AND used_at > now() - :millis * interval '1 millisecond'
                    RETURNING owner, endpoint, revision, extensions""")
                .bind("id", id)
                .bind("millis", lifetime.toMillis())
                .map(
                    (row, context) ->
                        new Session(
                            id,
                            row.getString("owner"),
                            row.getString("endpoint"),
                            Handshake.of(row.getString("revision"), row.getString("extensions"))))
                .findOne());
  }

  void delete(UUID id) {
    jdbi.useHandle(handle -> handle.execute("DELETE FROM mcp_sessions WHERE id = ?", id));
  }

  /**
   * Deletes expired sessions, then returns those deleted for lack of room: the least recently used
   * of whoever holds the most, so that one caller cannot push the others out.
   */
  List<UUID> trim() {
    return jdbi.withHandle(
        handle -> {
          handle.execute(
              "DELETE FROM mcp_sessions WHERE used_at <= now() - ? * interval '1 millisecond'",
              lifetime.toMillis());
          return handle
              .createQuery(
                  """
                  DELETE FROM mcp_sessions
                  WHERE (SELECT count(*) FROM mcp_sessions) > :capacity
                    AND id IN (
                      SELECT id FROM mcp_sessions
                      ORDER BY row_number() OVER (PARTITION BY owner ORDER BY used_at DESC),
                               used_at DESC
                      OFFSET :capacity)
                  RETURNING id""")
              .bind("capacity", capacity)
              .mapTo(UUID.class)
              .list();
        });
  }
}
