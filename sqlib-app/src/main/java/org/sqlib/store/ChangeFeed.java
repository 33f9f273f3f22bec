package org.sqlib.store;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.database.Database;
import org.sqlib.spi.SqlibException;

/**
 * Tells every process on the database what has changed, over LISTEN and NOTIFY. The topic of an
 * entity's change is its {@link Entity#scopeId}.
 */
public final class ChangeFeed implements AutoCloseable {
  /** The topic that follows a lost or regained connection, when anything may have been missed. */
  public static final String EVERYTHING = "*";

  private static final Logger LOG = LoggerFactory.getLogger(ChangeFeed.class);
  private static final String CHANNEL = "sqlib_changes";
  private static final int POLL_MILLIS = 500;
  private static final long TRUST_NANOS = TimeUnit.MILLISECONDS.toNanos(1800);

  private final String sender = UUID.randomUUID() + " ";
  private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
  private final CountDownLatch firstAttempt = new CountDownLatch(1);

  private volatile @Nullable Connection connection;
  private volatile long trustedUntil = System.nanoTime();
  private volatile boolean closed;
  private @Nullable String trouble;

  private ChangeFeed() {}

  /** For {@link Store#inMemory}. It is never live, so nothing is cached. */
  public static ChangeFeed unconnected() {
    return new ChangeFeed();
  }

  public static ChangeFeed start(Database database) {
    ChangeFeed feed = new ChangeFeed();
    Thread thread = new Thread(() -> feed.listenUntilClosed(database), "sqlib-changes");
    thread.setDaemon(true);
    thread.start();
    Uninterruptibles.awaitUninterruptibly(feed.firstAttempt);
    return feed;
  }

  /**
   * Announces a change once it commits; this process's listeners hear before the commit returns.
   */
  public void publish(Handle handle, String topic) {
    handle.execute("SELECT pg_notify(?, ?)", CHANNEL, sender + topic);
    if (handle.isInTransaction()) {
      handle.afterCommit(() -> dispatch(topic));
    } else {
      dispatch(topic);
    }
  }

  /** Listeners are called in the order they subscribed. They must be quick, and run no SQL. */
  public void subscribe(Consumer<String> listener) {
    listeners.add(listener);
  }

  /** Whether changes are being heard. While they are not, no cache may be trusted. */
  public boolean isLive() {
    return System.nanoTime() - trustedUntil < 0;
  }

  private void listenUntilClosed(Database database) {
    while (!closed) {
      try (Connection opened = database.openConnection()) {
        connection = opened;
        listen(opened);
      } catch (SQLException | RuntimeException e) {
        report(e instanceof SqlibException && e.getCause() != null ? e.getCause() : e);
        trustedUntil = System.nanoTime();
        dispatch(EVERYTHING);
        firstAttempt.countDown();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
      }
    }
  }

  /** Callers learn only that the database is unavailable, so the log gets each new reason. */
  private void report(Throwable failure) {
    String reason = String.valueOf(failure.getMessage());
    if (!closed && !reason.equals(trouble)) {
      LOG.warn("Cannot hear the database, so caches are off: {}", reason);
    }
    trouble = reason;
  }

  private void listen(Connection opened) throws SQLException {
    opened.setNetworkTimeout(Runnable::run, 10_000);
    PGConnection postgres = opened.unwrap(PGConnection.class);
    try (Statement statement = opened.createStatement()) {
      statement.execute("LISTEN " + CHANNEL);
      dispatch(EVERYTHING);
      trustedUntil = System.nanoTime() + TRUST_NANOS;
      firstAttempt.countDown();
      if (trouble != null) {
        LOG.info("The database is back.");
        trouble = null;
      }
      while (!closed) {
        // A round trip proves that a quiet connection is not a dead one.
        long askedAt = System.nanoTime();
        statement.execute("SELECT 1");
        deliver(postgres.getNotifications());
        trustedUntil = askedAt + TRUST_NANOS;
        deliver(postgres.getNotifications(POLL_MILLIS));
      }
    }
  }

  private void deliver(PGNotification[] notifications) {
    for (PGNotification notification : notifications) {
      String message = notification.getParameter();
      if (!message.startsWith(sender)) {
        dispatch(message.substring(message.indexOf(' ') + 1));
      }
    }
  }

  void dispatch(String topic) {
    for (Consumer<String> listener : listeners) {
      try {
        listener.accept(topic);
      } catch (RuntimeException e) {
        LOG.error("A listener failed on a change to {}", topic, e);
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    Connection open = connection;
    try {
      if (open != null) {
        open.abort(Runnable::run);
      }
    } catch (SQLException e) {
      LOG.debug("The change feed's connection was already gone", e);
    }
  }
}
