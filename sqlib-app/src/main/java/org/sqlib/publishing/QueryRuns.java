package org.sqlib.publishing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Run;
import org.sqlib.execution.RunObserver;
import org.sqlib.execution.Runner;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.publishing.Outcome.Position;
import org.sqlib.publishing.ResultCache.Found;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Store;

/** Runs a tool's query through the gate, a page at a time and from the cache where it may. */
final class QueryRuns implements RunObserver {
  private static final Logger LOG = LoggerFactory.getLogger(QueryRuns.class);
  private static final String WRITTEN = "backend-written";

  private final Store store;
  private final ChangeFeed changes;
  private final Gate gate;
  private final Runner runner;
  private final ResultCache cache = new ResultCache();

  QueryRuns(Store store, ChangeFeed changes, Gate gate, Runner runner) {
    this.store = store;
    this.changes = changes;
    this.gate = gate;
    this.runner = runner;
    changes.subscribe(
        topic -> {
          if (topic.equals(WRITTEN) || Catalogue.isLibraryChange(topic)) {
            cache.clear();
          }
        });
  }

  Outcome run(
      Call call,
      SavedQuery saved,
      Signature signature,
      Arguments arguments,
      long limit,
      long offset) {
    SparqlTemplate template = Objects.requireNonNull(signature.template);
    Run run = runner.describe(saved, runner.backendFor(call.caller(), saved, null));
    if (template.isUpdate()) {
      gate.update(
          call, run, template.bindUpdate(arguments, signature.definition.optionalVariables()));
      return Outcome.of(new Runner.Updated(true));
    }
    Pages pages = signature.pages;
    boolean paged =
        pages.hasLimit() && pages.hasOffset() && template.queryType() == QueryType.SELECT;
    BoundQuery bound = template.bindPage(arguments, paged ? limit + 1 : limit, offset);
    Supplier<QueryResult> fresh = () -> runner.answer(call, run, template, bound).result();

    Integer seconds = signature.definition.cacheSeconds();
    Found found =
        seconds == null || !changes.isLive()
            ? new Found(fresh.get(), null)
            : cached(call, run, key(saved, run, arguments, limit, offset), seconds, fresh);
    if (!paged || !(found.result() instanceof QueryResult.Rows rows)) {
      return new Outcome(new Answer(found.result(), signature.prefixes), null, found.digest());
    }
    List<Binding> page = new ArrayList<>();
    boolean hasMore;
    try (rows) {
      while (page.size() < limit && rows.rows().hasNext()) {
        page.add(rows.rows().next());
      }
      hasMore = rows.rows().hasNext();
      if (hasMore) {
        // Reading to the end lets a remote backend check the answer and keep its connection.
        rows.rows().next();
        var unused = rows.rows().hasNext();
      }
    }
    return new Outcome(
        new Answer(
            new QueryResult.Rows(rows.variables(), page.iterator(), () -> {}), signature.prefixes),
        new Position(limit, offset, hasMore),
        found.digest());
  }

  private Found cached(Call call, Run run, String key, int seconds, Supplier<QueryResult> fresh) {
    Found found = cache.find(key);
    if (found == null) {
      return cache.fill(key, Duration.ofSeconds(seconds), fresh);
    }
    // Through the gate, so that a hit is authorised and audited like any other run.
    return gate.withBackend(call, run, (backend, context) -> found);
  }

  /** Everything that the answer depends on. A caller's claims are among the rows. */
  private static String key(
      SavedQuery saved, Run run, Arguments arguments, long limit, long offset) {
    StringBuilder key = new StringBuilder(saved.version().id());
    key.append(' ').append(run.place().lane()).append(' ').append(limit).append(' ').append(offset);
    for (Table table : arguments.tables()) {
      key.append("\n\n").append(table.getVars());
      table.rows().forEachRemaining(row -> key.append("\n(").append(SlotRows.key(row)));
    }
    return key.toString();
  }

  /** Any write drops everything, since two backends can be views of one store. */
  @Override
  public void ended(Caller caller, Run run, Duration took, @Nullable Throwable failure) {
    boolean refused =
        failure instanceof SqlibException known && known.code() == ErrorCode.FORBIDDEN;
    if (!run.writes() || refused) {
      return;
    }
    cache.clear();
    try {
      store.read(
          handle -> {
            changes.publish(handle, WRITTEN);
            return true;
          });
    } catch (RuntimeException e) {
      LOG.warn(
          "Could not tell other replicas of a write; their cached answers last until they expire",
          e);
    }
  }
}
