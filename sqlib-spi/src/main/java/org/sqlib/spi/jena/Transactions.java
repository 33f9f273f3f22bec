package org.sqlib.spi.jena;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.query.TxnType;
import org.apache.jena.sparql.core.Transactional;
import org.sqlib.spi.Cancellation;

/** Jena's transactions belong to a thread; the results that one thread has open share one. */
final class Transactions {
  private static final long POLL_MILLIS = 20;

  private final Transactional store;
  // Jena's own wait for the writer's turn cannot be cancelled.
  private final Semaphore writer = new Semaphore(1, true);

  @SuppressWarnings("ThreadLocalUsage") // One count for each store.
  private final ThreadLocal<Integer> openResults = ThreadLocal.withInitial(() -> 0);

  private volatile boolean written;

  Transactions(Transactional store) {
    this.store = store;
  }

  boolean hasWritten() {
    return written;
  }

  /** Starts reading, and returns what ends it. */
  Runnable beginRead() {
    if (openResults.get() == 0) {
      store.begin(TxnType.READ);
    }
    openResults.set(openResults.get() + 1);
    AtomicBoolean ended = new AtomicBoolean();
    return () -> {
      if (!ended.getAndSet(true)) {
        endRead();
      }
    };
  }

  private void endRead() {
    openResults.set(openResults.get() - 1);
    if (openResults.get() == 0) {
      openResults.remove();
      store.end();
    }
  }

  /** Makes all of a change, or none of it. */
  void write(Cancellation cancellation, Runnable change) {
    awaitTurn(cancellation);
    try {
      store.begin(TxnType.WRITE);
      boolean changed = false;
      try {
        change.run();
        changed = true;
        written = true;
        store.commit();
      } finally {
        if (!changed) {
          store.abort();
        }
        store.end();
      }
    } finally {
      writer.release();
    }
  }

  private void awaitTurn(Cancellation cancellation) {
    try {
      do {
        cancellation.throwIfCancelled();
      } while (!writer.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new QueryCancelledException();
    }
  }
}
