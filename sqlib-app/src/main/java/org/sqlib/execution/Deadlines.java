package org.sqlib.execution;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Cancels runs at their deadline. One sweep serves all, which costs less than a timer for each. */
final class Deadlines implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Deadlines.class);
  private static final long SWEEP_MILLIS = 25;

  /** One watched run; closing it ends the watch. */
  final class Watch implements AutoCloseable {
    private final Cancellation cancellation;
    private final long dueNanos;

    private Watch(Cancellation cancellation, long dueNanos) {
      this.cancellation = cancellation;
      this.dueNanos = dueNanos;
    }

    @Override
    public void close() {
      watches.remove(this);
    }
  }

  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final Duration timeout;
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-deadlines").build());

  Deadlines(Duration timeout) {
    this.timeout = timeout;
    var unused =
        sweeper.scheduleWithFixedDelay(
            this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  Watch watch(Cancellation cancellation, long dueNanos) {
    Watch watch = new Watch(cancellation, dueNanos);
    watches.add(watch);
    return watch;
  }

  private void sweep() {
    long now = System.nanoTime();
    for (Watch watch : watches) {
      if (now - watch.dueNanos >= 0) {
        cancel(
            watch,
            new SqlibException(
                ErrorCode.DEADLINE_EXCEEDED,
                "The run was stopped at its deadline of %d ms. Narrow the query, or add a LIMIT."
                    .formatted(timeout.toMillis())));
      }
    }
  }

  private static void cancel(Watch watch, SqlibException reason) {
    watch.close();
    try {
      watch.cancellation.cancel(reason);
    } catch (RuntimeException e) {
      LOG.error("A backend failed while it was being cancelled", e);
    }
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
    var stopping = new SqlibException(ErrorCode.UNAVAILABLE, "The server is stopping.");
    watches.forEach(watch -> cancel(watch, stopping));
  }
}
