package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Comparators;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;

/**
 * The session rules of the 2025 revisions. PostgreSQL holds the sessions and each replica caches
 * them, so a session in use costs one statement a minute.
 */
final class Sessions {
  private static final String ENDED = "mcp-ended ";
  private static final String CANCELLED = "mcp-cancelled ";
  private static final int ID_LENGTH = 36;
  private static final int MAX_RELAYED_ID_LENGTH = 1000;
  private static final Duration LONGEST_TOUCH_INTERVAL = Duration.ofMinutes(1);

  private final Jdbi jdbi;
  private final ChangeFeed changes;
  private final InFlight inFlight;
  private final SessionStore store;
  private final Cache<UUID, Session> cache;

  /** Counts invalidations, since one cannot reach an entry that is still being read. */
  private final AtomicLong endings = new AtomicLong();

  Sessions(Jdbi jdbi, ChangeFeed changes, InFlight inFlight, McpSettings settings) {
    Duration timeout = settings.sessionTimeout().toJavaDuration();
    Duration touchInterval = Comparators.min(timeout.dividedBy(4), LONGEST_TOUCH_INTERVAL);
    this.jdbi = jdbi;
    this.changes = changes;
    this.inFlight = inFlight;
    // The last use can be one interval later than the table says.
    this.store = new SessionStore(jdbi, timeout.plus(touchInterval), settings.maxSessions());
    this.cache =
        Caffeine.newBuilder()
            .maximumSize(settings.maxSessions())
            .expireAfterWrite(touchInterval)
            .executor(Runnable::run)
            .build();
    changes.subscribe(this::hear);
  }

  Session open(String owner, Endpoint endpoint, Handshake handshake) {
    Session session =
        new Session(UUID.randomUUID(), digest(owner), digest(endpoint.key()), handshake);
    store.insert(session);
    store.trim().forEach(evicted -> announce(ENDED + evicted));
    return session;
  }

  Session require(@Nullable String id, String owner, Endpoint endpoint) {
    if (id == null || id.isEmpty()) {
      throw SqlibException.invalid(
          "Send the Mcp-Session-Id header that initialize returned, or use revision %s."
              .formatted(Revisions.STATELESS));
    }
    Session session = parse(id).flatMap(this::find).orElseThrow(Sessions::unknown);
    if (!session.owner().equals(digest(owner))) {
      throw new SqlibException(ErrorCode.FORBIDDEN, "This session belongs to another caller.");
    }
    if (!session.endpoint().equals(digest(endpoint.key()))) {
      throw unknown();
    }
    return session;
  }

  /** Asking counts as using it. */
  boolean isOpen(Session session) {
    return find(session.id()).isPresent();
  }

  /** Ends the session everywhere, with its running requests and its stream. */
  void end(Session session) {
    store.delete(session.id());
    announce(ENDED + session.id());
  }

  /** Cancels a request on whichever replica is running it. */
  void cancel(Session session, Object requestId) {
    String id = Json.write(requestId);
    if (!inFlight.cancel(session.id(), requestId) && id.length() <= MAX_RELAYED_ID_LENGTH) {
      announce(CANCELLED + session.id() + id);
    }
  }

  private Optional<Session> find(UUID id) {
    Session cached = changes.isLive() ? cache.getIfPresent(id) : null;
    if (cached != null) {
      return Optional.of(cached);
    }
    long endingsBefore = endings.get();
    Optional<Session> stored = store.touch(id);
    stored.ifPresent(session -> cache.put(id, session));
    if (endings.get() != endingsBefore) {
      cache.invalidate(id);
    }
    return stored;
  }

  private void announce(String topic) {
    jdbi.useHandle(handle -> changes.publish(handle, topic));
  }

  private void hear(String topic) {
    if (topic.equals(ChangeFeed.EVERYTHING)) {
      endings.incrementAndGet();
      cache.invalidateAll();
    } else if (topic.startsWith(ENDED)) {
      UUID id = UUID.fromString(topic.substring(ENDED.length()));
      endings.incrementAndGet();
      cache.invalidate(id);
      inFlight.cancelAll(id);
    } else if (topic.startsWith(CANCELLED)) {
      int split = CANCELLED.length() + ID_LENGTH;
      Object requestId = Rpc.asId(Json.parse(topic.substring(split)));
      if (requestId != null) {
        inFlight.cancel(UUID.fromString(topic.substring(CANCELLED.length(), split)), requestId);
      }
    }
  }

  private static Optional<UUID> parse(String id) {
    try {
      return Optional.of(UUID.fromString(id));
    } catch (IllegalArgumentException notOurs) {
      return Optional.empty();
    }
  }

  private static String digest(String text) {
    return Hashing.sha256().hashBytes(text.getBytes(UTF_8)).toString();
  }

  private static SqlibException unknown() {
    return new SqlibException(
        ErrorCode.NOT_FOUND, "This endpoint has no such session. Send initialize again.");
  }
}
