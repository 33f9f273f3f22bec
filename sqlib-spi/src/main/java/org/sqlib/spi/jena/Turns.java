package org.sqlib.spi.jena;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.jena.query.QueryCancelledException;

/**
 * Has long computations take turns, one on each core. Dozens at once would starve the threads that
 * refuse further work and answer health checks. A run that is quick, or that waits for its reader,
 * holds no turn. Each thread has one of these.
 */
public final class Turns {
  private static final int STEPS_BETWEEN_LOOKS = 512;
  private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /**
   * After waiting this long a run computes as long without a turn, in case the holders are stuck.
   */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final Semaphore CORES =
      new Semaphore(Runtime.getRuntime().availableProcessors(), true);
  private static final ThreadLocal<Turns> OF_THREAD = ThreadLocal.withInitial(Turns::new);

  private int depth;
  private long steps;
  private long dueNanos;
  private boolean holding;

  private Turns() {}

  public static Turns ofThisThread() {
    return OF_THREAD.get();
  }

  static int freeCores() {
    return CORES.availablePermits();
  }

  /** Runs a computation that calls {@link #step} as it goes. */
  public void take(Runnable computation) {
    enter();
    try {
      computation.run();
    } finally {
      leave();
    }
  }

  /** A computation starts. {@link #leave} must follow. */
  void enter() {
    depth++;
  }

  void leave() {
    if (--depth == 0) {
      steps = 0;
      release();
    }
  }

  /** Counts a small piece of work, and may wait. */
  public void step() {
    if (depth > 0 && ++steps % STEPS_BETWEEN_LOOKS == 0) {
      if (steps == STEPS_BETWEEN_LOOKS) {
        dueNanos = System.nanoTime() + TURN_NANOS;
      } else if (System.nanoTime() - dueNanos > 0) {
        awaitNextTurn();
      }
    }
  }

  private void awaitNextTurn() {
    release();
    try {
      holding = CORES.tryAcquire(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new QueryCancelledException();
    }
    dueNanos = System.nanoTime() + (holding ? TURN_NANOS : PATIENCE_NANOS);
  }

  private void release() {
    if (holding) {
      holding = false;
      CORES.release();
    }
  }
}
