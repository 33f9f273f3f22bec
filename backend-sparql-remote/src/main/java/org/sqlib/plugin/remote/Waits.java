package org.sqlib.plugin.remote;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Waiting that ends with the run. */
final class Waits {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** Waits up to a time for something, and says whether it happened. */
  interface Attempt {
    boolean within(long nanos) throws InterruptedException;
  }

  private Waits() {}

  static void pause(long nanos, RunContext run) {
    CountDownLatch cancelled = new CountDownLatch(1);
    run.cancellation().onCancel(cancelled::countDown);
    if (once(time -> cancelled.await(time, TimeUnit.NANOSECONDS), nanos)) {
      run.cancellation().throwIfCancelled();
    }
  }

  static void until(Attempt attempt, RunContext run) {
    while (!once(attempt, POLL_NANOS)) {
      run.cancellation().throwIfCancelled();
    }
  }

  private static boolean once(Attempt attempt, long nanos) {
    try {
      return attempt.within(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SqlibException(ErrorCode.CANCELLED, "The call was interrupted.", e);
    }
  }
}
