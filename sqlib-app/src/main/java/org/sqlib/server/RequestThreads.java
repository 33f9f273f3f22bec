package org.sqlib.server;

import com.codahale.metrics.MetricRegistry;
import io.dropwizard.metrics.jetty12.InstrumentedQueuedThreadPool;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.util.thread.ExecutionStrategy;

/**
 * Jetty runs a request on the thread that saw it arrive, and wakes another to go on selecting. Most
 * of our requests are over sooner than a thread wakes, so here the other waits a moment first, and
 * one waking serves several requests. A slow request holds up its selector for only that moment.
 */
final class RequestThreads extends InstrumentedQueuedThreadPool {
  private static final long MOMENT_NANOS = 250_000;

  private final Set<Runnable> waitingSelectors = ConcurrentHashMap.newKeySet();
  private final int selectors;

  RequestThreads(MetricRegistry metrics, int maxThreads, int minThreads, int idleMillis) {
    super(metrics, maxThreads, minThreads, idleMillis);
    setName("dw");
    int spare = Math.max(1, maxThreads / 32);
    setReservedThreads(spare);
    selectors = Math.min(Runtime.getRuntime().availableProcessors(), spare);
  }

  /** A selector's quick requests run one after another, so each core needs a selector. */
  int selectors() {
    return selectors;
  }

  @Override
  public boolean tryExecute(Runnable task) {
    if (!(task instanceof ExecutionStrategy)) {
      return super.tryExecute(task);
    }
    if (!waitingSelectors.add(task)) {
      return true;
    }
    // When requests pile up they are not quick ones, and the next should not wait behind them.
    long wait = getUtilizedThreads() > 2 * selectors ? 0 : MOMENT_NANOS;
    boolean taken =
        super.tryExecute(
            () -> {
              LockSupport.parkNanos(wait);
              waitingSelectors.remove(task);
              task.run();
            });
    if (!taken) {
      waitingSelectors.remove(task);
    }
    return taken;
  }
}
