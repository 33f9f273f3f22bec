package org.sqlib.execution;

import com.codahale.metrics.MetricFilter;
import com.codahale.metrics.MetricRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Caller;
import org.sqlib.access.LibraryRight;
import org.sqlib.backend.BackendRegistry;
import org.sqlib.backend.Lease;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/**
 * The one way to a backend. Every run, from any door, meets the grant check, read-only mode, the
 * deadline, the concurrency limit, metrics and audit here.
 */
public final class Gate implements AutoCloseable {
  private static final Logger SLOW_RUNS = LoggerFactory.getLogger("org.sqlib.slow");

  private static final int FULL_QUEUES = 3;
  private static final String METRICS = "sqlib.backend.";

  private final BackendRegistry backends;
  private final Semaphore waitingRoom;
  private final RunLimits limits;
  private final MetricRegistry metrics;
  private final ActiveRuns activeRuns;
  private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
  private final List<RunObserver> observers = new CopyOnWriteArrayList<>();

  public Gate(BackendRegistry backends, RunLimits limits, MetricRegistry metrics) {
    this.backends = backends;
    this.limits = limits;
    this.waitingRoom = new Semaphore(FULL_QUEUES * limits.queued());
    this.metrics = metrics;
    this.activeRuns = new ActiveRuns(limits.timeout());
    backends.afterDeleting(this::forgetLane);
  }

  public void observe(RunObserver observer) {
    observers.add(observer);
  }

  /** The run lasts until the result is closed. */
  public QueryResult query(Call call, Run run, BoundQuery query) {
    return pass(
        call, run, passage -> passage.guard(open(run, passage).query(query, passage.context())));
  }

  public void update(Call call, Run run, BoundUpdate update) {
    if (!run.writes()) {
      throw new IllegalArgumentException("An update must be declared as a write");
    }
    withBackend(
        call,
        run,
        (backend, context) -> {
          backend.update(update, context);
          return true;
        });
  }

  /** Lends the backend for one piece of work, such as the use of a capability. */
  public <T> T withBackend(Call call, Run run, BiFunction<Backend, RunContext, T> work) {
    return complete(call, run, passage -> work.apply(open(run, passage), passage.context()));
  }

  /** Runs work that needs no backend under a deadline and the concurrency limit of {@code lane}. */
  public <T> T inProcess(
      Call call, String lane, Run.@Nullable Saved saved, Function<RunContext, T> work) {
    Run run = new Run(new Run.InProcess(lane), saved, false, false, null);
    return complete(call, run, passage -> work.apply(passage.context()));
  }

  public ActiveRuns activeRuns() {
    return activeRuns;
  }

  public Lane lane(String name) {
    Lane lane = lanes.get(name);
    return lane != null ? lane : lanes.computeIfAbsent(name, this::newLane);
  }

  private Lane newLane(String name) {
    Lane lane = new Lane(waitingRoom);
    lane.report(metrics, METRICS + name);
    return lane;
  }

  private void forgetLane(String name) {
    lanes.remove(name);
    metrics.removeMatching(MetricFilter.startsWith(METRICS + name + "."));
  }

  /** Refuses a run that the caller may not make. Whoever answers from a cache asks this first. */
  public void authorise(Caller caller, Run run) {
    if (run.writes()) {
      caller.requireWritable();
    }
    String libraryId = run.saved() == null ? null : run.saved().entity().scopeId();
    if (libraryId != null) {
      Lookup.require(caller, LibraryRight.EXECUTE, libraryId);
    }
    if (run.place() instanceof Run.OnBackend on) {
      BackendRight right = BackendRight.of(run.writes(), libraryId != null);
      if (!caller.grants().allows(right, on.backend().id(), libraryId)) {
        throw new SqlibException(
            ErrorCode.FORBIDDEN, "This needs the '" + right.wireName() + "' right on the backend.");
      }
    }
    if (run.usesService() && libraryId == null && !allowsService(run.place())) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED,
          "Unsaved text may use SERVICE or LOAD only on a backend that has 'allowService'.");
    }
  }

  private <T> T complete(Call call, Run run, Function<Passage, T> work) {
    return pass(
        call,
        run,
        passage -> {
          T outcome = work.apply(passage);
          passage.end();
          return outcome;
        });
  }

  private <T> T pass(Call call, Run run, Function<Passage, T> work) {
    long start = System.nanoTime();
    var context =
        new RunContext(
            call.cancellation().child(),
            start + limits.timeout().toNanos(),
            run.dataset(),
            call.traceHeaders());
    Passage passage = new Passage(context, limits.resultRows());
    passage.onEnd(() -> report(call.caller(), run, start, passage.failure()));
    try {
      authorise(call.caller(), run);
      passage.onEnd(activeRuns.begin(call.caller(), run, context)::end);
      Lane lane = lane(run.place().lane());
      lane.enter(concurrency(run.place()), limits.queued(), context.cancellation());
      passage.onEnd(() -> lane.leave(System.nanoTime() - start, passage.failure() != null));
      context.cancellation().throwIfCancelled();
      return work.apply(passage);
    } catch (RuntimeException e) {
      throw passage.failed(e);
    } catch (Error e) {
      throw passage.failed(e);
    } finally {
      if (passage.failure() != null) {
        passage.end();
      }
    }
  }

  private Backend open(Run run, Passage passage) {
    Lease lease;
    if (run.place() instanceof Run.OnBackend on) {
      lease = backends.lease(on.backend(), passage.context().cancellation());
    } else if (run.place() instanceof Run.Background on) {
      lease = backends.lease(on.backend(), passage.context().cancellation());
    } else {
      lease =
          new Lease(((Run.OnTransient) run.place()).open().apply(passage.context().cancellation()));
    }
    passage.onEnd(lease::close);
    return lease.backend();
  }

  private int concurrency(Run.Place place) {
    return place instanceof Run.OnBackend on
        ? on.backend().definition().path("maxConcurrent").asInt(limits.concurrent())
        : limits.concurrent();
  }

  private static boolean allowsService(Run.Place place) {
    return place instanceof Run.OnBackend on
        && on.backend().definition().path("allowService").asBoolean();
  }

  private void report(Caller caller, Run run, long start, @Nullable Throwable failure) {
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    if (took.compareTo(limits.slowAfter()) >= 0) {
      if (run.place() instanceof Run.Background on) {
        SLOW_RUNS.warn("Profiling took {} ms on {}", took.toMillis(), on.backend().id());
      } else {
        SLOW_RUNS.warn(
            "{} took {} ms on {}",
            run.saved() == null ? "Unsaved text" : run.saved().version().id(),
            took.toMillis(),
            run.place().lane());
      }
    }
    if (!(run.place() instanceof Run.Background)) {
      for (RunObserver observer : observers) {
        observer.ended(caller, run, took, failure);
      }
    }
  }

  @Override
  public void close() {
    activeRuns.close();
  }
}
