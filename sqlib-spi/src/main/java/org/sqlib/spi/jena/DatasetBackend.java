package org.sqlib.spi.jena;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.DatasetGraph;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.BoundUpdate;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.jena.Arguments.Shape;

/**
 * A backend over any Jena dataset. Queries cannot reach outside it, stop when cancelled, and are
 * planned once for each saved version and shape of arguments. Closing it closes the dataset.
 */
public final class DatasetBackend implements Backend {
  private static final int MAX_PLANS_PER_TEMPLATE = 64;

  private enum Updates {
    REFUSED,
    SAVED,
    UNSAVED
  }

  private final DatasetGraph dataset;
  private final @Nullable Transactions transactions;
  private final Updates updates;
  private final Cache<Query, Map<List<Shape>, Plan>> plans =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private DatasetBackend(DatasetGraph dataset, boolean transactional, Updates updates) {
    if (updates != Updates.REFUSED && !dataset.supportsTransactionAbort()) {
      throw new IllegalArgumentException("Updates need a dataset that can abort a transaction");
    }
    this.dataset = dataset;
    this.transactions = transactional ? new Transactions(dataset) : null;
    this.updates = updates;
  }

  /** Over a dataset that nothing will ever change, which is read without locks. */
  public static DatasetBackend immutable(DatasetGraph dataset) {
    return new DatasetBackend(dataset, false, Updates.REFUSED);
  }

  /** Over a dataset that is read in transactions; updates are refused. */
  public static DatasetBackend readOnly(DatasetGraph dataset) {
    return new DatasetBackend(dataset, true, Updates.REFUSED);
  }

  /** Over a durable, transactional dataset such as TDB2. Each update is one transaction. */
  public static DatasetBackend writable(DatasetGraph dataset) {
    return new DatasetBackend(dataset, true, Updates.SAVED);
  }

  /** As {@link #writable}, over a dataset whose updates are lost when it is closed. */
  public static DatasetBackend scratch(DatasetGraph dataset) {
    return new DatasetBackend(dataset, true, Updates.UNSAVED);
  }

  @Override
  public QueryResult query(BoundQuery query, RunContext run) {
    run.cancellation().throwIfCancelled();
    return Sandbox.run(
        run.cancellation(),
        () -> {
          if (query instanceof PlannableQuery plannable) {
            Arguments arguments = new Arguments(plannable.slotRows(), plannable.numbers());
            return start(plan(plannable.template(), arguments.shapes(), run), arguments, run);
          }
          return start(Plan.of(query.parsed(), List.of(), run.cancellation()), Arguments.NONE, run);
        });
  }

  private Plan plan(Query template, List<Shape> shapes, RunContext run) {
    Map<List<Shape>, Plan> byShapes = plans.get(template, unused -> new ConcurrentHashMap<>());
    Plan plan = byShapes.get(shapes);
    if (plan == null) {
      plan = Plan.of(template, shapes, run.cancellation());
      if (byShapes.size() < MAX_PLANS_PER_TEMPLATE) {
        byShapes.put(shapes, plan);
      }
    }
    return plan;
  }

  private QueryResult start(Plan plan, Arguments arguments, RunContext run) {
    Runnable release = transactions == null ? () -> {} : transactions.beginRead();
    boolean started = false;
    Turns turns = Turns.ofThisThread();
    turns.enter();
    try {
      QueryResult result = plan.run(dataset, arguments, run, release);
      started = true;
      return result;
    } finally {
      turns.leave();
      if (!started) {
        release.run();
      }
    }
  }

  @Override
  public void update(BoundUpdate update, RunContext run) {
    Transactions writable = updates == Updates.REFUSED ? null : transactions;
    if (writable == null) {
      Backend.super.update(update, run);
      return;
    }
    try {
      writable.write(
          run.cancellation(),
          () -> Turns.ofThisThread().take(() -> Updater.apply(update.parsed(), dataset, run)));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
      throw Sandbox.explain(failure, run.cancellation());
    }
  }

  @Override
  public boolean holdsUnsavedUpdates() {
    return updates == Updates.UNSAVED && transactions != null && transactions.hasWritten();
  }

  @Override
  public <T> Optional<T> capability(Class<T> type) {
    return Optional.of(new DatasetPatches(dataset, transactions, updates != Updates.REFUSED))
        .filter(type::isInstance)
        .map(type::cast);
  }

  @Override
  public void close() {
    dataset.close();
  }
}
