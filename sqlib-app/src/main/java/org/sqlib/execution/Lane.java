package org.sqlib.execution;

import com.codahale.metrics.MetricRegistry;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** One backend's concurrency limit, bounded queue and counts, so that it can stall only itself. */
public final class Lane {
  /** Counts since this process started. */
  public record Stats(
      int running, int queued, long runs, long failures, long rejected, double meanMillis) {}

  private final LongAdder runs = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private final Semaphore waitingRoom;
  private int running;
  private int queued;

  /**
   * All lanes share {@code waitingRoom}, so that many stalled backends cannot hold every thread.
   */
  Lane(Semaphore waitingRoom) {
    this.waitingRoom = waitingRoom;
  }

  void enter(int limit, int queueLimit, Cancellation cancellation) {
    synchronized (this) {
      if (running < limit && queued == 0) {
        running++;
        return;
      }
      if (queued >= queueLimit || !waitingRoom.tryAcquire()) {
        rejected.increment();
        throw new SqlibException(
            ErrorCode.OVERLOADED, "The backend has all the work it can take. Try again shortly.");
      }
      queued++;
    }
    cancellation.onCancel(this::wakeAll);
    awaitTurn(limit, cancellation);
  }

  private synchronized void awaitTurn(int limit, Cancellation cancellation) {
    try {
      while (running >= limit) {
        cancellation.throwIfCancelled();
        wait();
      }
      running++;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SqlibException(ErrorCode.UNAVAILABLE, "The server is stopping.", e);
    } finally {
      queued--;
      waitingRoom.release();
    }
  }

  void leave(long tookNanos, boolean failed) {
    runs.increment();
    nanos.add(tookNanos);
    if (failed) {
      failures.increment();
    }
    synchronized (this) {
      running--;
      if (queued > 0) {
        notify();
      }
    }
  }

  private synchronized void wakeAll() {
    notifyAll();
  }

  public synchronized Stats stats() {
    long count = runs.sum();
    double meanMillis = count == 0 ? 0 : nanos.sum() / 1e6 / count;
    return new Stats(running, queued, count, failures.sum(), rejected.sum(), meanMillis);
  }

  void report(MetricRegistry metrics, String prefix) {
    metrics.registerGauge(prefix + ".running", () -> stats().running());
    metrics.registerGauge(prefix + ".queued", () -> stats().queued());
    metrics.registerGauge(prefix + ".runs", runs::sum);
    metrics.registerGauge(prefix + ".failures", failures::sum);
    metrics.registerGauge(prefix + ".rejected", rejected::sum);
    metrics.registerGauge(prefix + ".meanMillis", () -> stats().meanMillis());
  }
}
