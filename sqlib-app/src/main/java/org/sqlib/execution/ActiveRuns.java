package org.sqlib.execution;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** The runs under way. One sweep stops those past their deadline, cheaper than a timer for each. */
public final class ActiveRuns implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ActiveRuns.class);
  private static final long SWEEP_MILLIS = 25;

  /** One run, queued or working. */
  public final class Active {
    private final long number = numbers.incrementAndGet();
    private final Caller caller;
    private final Run run;
    private final RunContext context;

    private Active(Caller caller, Run run, RunContext context) {
      this.caller = caller;
      this.run = run;
      this.context = context;
    }

    /** Unique among replicas, so that a cancel sent to the wrong one cannot hit another run. */
    public String id() {
      return process + "-" + number;
    }

    public Caller caller() {
      return caller;
    }

    public Run run() {
      return run;
    }

    public Duration age() {
      return timeout.minusNanos(context.deadlineNanos() - System.nanoTime());
    }

    public void cancel(SqlibException reason) {
      try {
        context.cancellation().cancel(reason);
      } catch (RuntimeException e) {
        LOG.error("A backend failed while it was being cancelled", e);
      }
    }

    void end() {
      runs.remove(this);
    }
  }

  private final String process = UUID.randomUUID().toString().substring(0, 8);
  private final AtomicLong numbers = new AtomicLong();
  private final Set<Active> runs = ConcurrentHashMap.newKeySet();
  private final Duration timeout;
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-deadlines").build());

  ActiveRuns(Duration timeout) {
    this.timeout = timeout;
    var unused =
        sweeper.scheduleWithFixedDelay(
            this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** The oldest first. */
  public List<Active> list() {
    return runs.stream().sorted(Comparator.comparingLong(active -> active.number)).toList();
  }

  Active begin(Caller caller, Run run, RunContext context) {
    Active active = new Active(caller, run, context);
    runs.add(active);
    return active;
  }

  private void sweep() {
    for (Active active : runs) {
      if (active.context.remaining().isZero() && !active.context.cancellation().signal().get()) {
        active.cancel(
            new SqlibException(
                ErrorCode.DEADLINE_EXCEEDED,
                "The run was stopped at its deadline of %d ms. Narrow the query, or add a LIMIT."
                    .formatted(timeout.toMillis())));
      }
    }
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
    var stopping = new SqlibException(ErrorCode.UNAVAILABLE, "The server is stopping.");
    runs.forEach(active -> active.cancel(stopping));
  }
}
