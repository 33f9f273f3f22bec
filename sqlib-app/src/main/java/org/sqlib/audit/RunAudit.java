package org.sqlib.audit;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.execution.Run;
import org.sqlib.execution.RunObserver;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;

/**
 * Keeps runs off the hot path: each is counted in memory, and like runs since the last flush become
 * one entry. While the database is away they stay counted, and are written when it is back.
 */
public final class RunAudit implements RunObserver {
  private static final Logger LOG = LoggerFactory.getLogger(RunAudit.class);
  static final int MAX_PENDING = 100_000;

  /** Counts what there was no room for, so that the trail shows its own gaps. */
  private static final Kind OVERFLOW =
      new Kind("sqlib", "audit.overflow", null, null, null, null, "lost");

  /** All that the trail tells apart about a run. */
  private record Kind(
      String caller,
      String action,
      @Nullable String targetId,
      @Nullable Integer version,
      @Nullable String libraryId,
      @Nullable String backendId,
      String outcome) {}

  private record Tally(long firstMillis, long count) {
    Tally plus(Tally other) {
      return new Tally(Math.min(firstMillis, other.firstMillis), count + other.count);
    }
  }

  private final Map<Kind, Tally> pending = new ConcurrentHashMap<>();
  private final Consumer<List<AuditEvent>> writer;

  /** The writer stores all of a batch or throws. */
  public RunAudit(Consumer<List<AuditEvent>> writer) {
    this.writer = writer;
  }

  @Override
  public void ended(Caller caller, Run run, Duration took, @Nullable Throwable failure) {
    Run.Saved saved = run.saved();
    String verb = run.writes() ? ".run_update" : ".run";
    count(
        new Kind(
            caller.id(),
            (saved == null ? "adhoc" : saved.entity().kind()) + verb,
            saved == null ? null : saved.entity().id(),
            saved == null ? null : saved.version().number(),
            saved == null ? null : saved.entity().libraryId(),
            run.place().lane(),
            outcomeOf(failure)));
  }

  void refused(Caller caller, String operation, @Nullable Entity target) {
    count(
        new Kind(
            caller.id(),
            operation,
            target == null ? null : target.id(),
            null,
            target == null ? null : target.libraryId(),
            null,
            ErrorCode.FORBIDDEN.wireName()));
  }

  private static String outcomeOf(@Nullable Throwable failure) {
    if (failure == null) {
      return AuditEvent.OK;
    }
    return (failure instanceof SqlibException known ? known.code() : ErrorCode.INTERNAL).wireName();
  }

  private void count(Kind kind) {
    boolean fits = pending.size() < MAX_PENDING || pending.containsKey(kind);
    pending.merge(fits ? kind : OVERFLOW, new Tally(System.currentTimeMillis(), 1), Tally::plus);
  }

  public synchronized void flush() {
    Map<Kind, Tally> taken = new HashMap<>();
    for (Kind kind : List.copyOf(pending.keySet())) {
      taken.put(kind, pending.remove(kind));
    }
    if (taken.isEmpty()) {
      return;
    }
    try {
      writer.accept(taken.entrySet().stream().map(e -> event(e.getKey(), e.getValue())).toList());
    } catch (RuntimeException e) {
      LOG.warn("Cannot write {} audit entries yet: {}", taken.size(), e.getMessage());
      taken.forEach((kind, tally) -> pending.merge(kind, tally, Tally::plus));
    }
  }

  private static AuditEvent event(Kind kind, Tally tally) {
    return new AuditEvent(
        Instant.ofEpochMilli(tally.firstMillis()),
        kind.caller(),
        kind.action(),
        kind.targetId(),
        kind.version(),
        kind.libraryId(),
        kind.backendId(),
        kind.outcome(),
        tally.count(),
        null);
  }
}
