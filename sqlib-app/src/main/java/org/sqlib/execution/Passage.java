package org.sqlib.execution;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** One run's way through the gate: what it holds, released in reverse, and how it ended. */
final class Passage {
  private final RunContext context;
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private final long maxRows;
  private long delivered;
  private @Nullable Throwable failure;

  Passage(RunContext context, long maxRows) {
    this.maxRows = maxRows;
    this.context = context;
  }

  RunContext context() {
    return context;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  void onEnd(Runnable release) {
    releases.push(release);
  }

  /** Once a run is cancelled, the reason matters and not how the backend happened to break. */
  RuntimeException failed(RuntimeException thrown) {
    RuntimeException reported = thrown;
    try {
      context.cancellation().throwIfCancelled();
    } catch (SqlibException reason) {
      reported = reason;
    }
    failure = reported;
    return reported;
  }

  Error failed(Error thrown) {
    failure = thrown;
    return thrown;
  }

  void end() {
    Runnable release = releases.poll();
    if (release != null) {
      try {
        release.run();
      } finally {
        end();
      }
    }
  }

  /** The same result, which stops when the run is cancelled and ends the passage on closing. */
  QueryResult guard(QueryResult result) {
    onEnd(result::close);
    if (result instanceof QueryResult.Rows rows) {
      return new QueryResult.Rows(rows.variables(), guard(rows.rows()), this::end);
    }
    if (result instanceof QueryResult.Quads quads) {
      return new QueryResult.Quads(guard(quads.quads()), this::end);
    }
    end();
    return result;
  }

  private <T> Iterator<T> guard(Iterator<T> items) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        try {
          boolean more = items.hasNext();
          // Checked afterwards: an engine that was cancelled may simply stop, as if it were done.
          context.cancellation().throwIfCancelled();
          return more;
        } catch (RuntimeException e) {
          throw failed(e);
        }
      }

      @Override
      public T next() {
        try {
          if (++delivered > maxRows) {
            throw new SqlibException(
                ErrorCode.TOO_LARGE,
                "The result has more than %d rows or triples (limits.resultRows). Narrow it, or add a LIMIT."
                    .formatted(maxRows));
          }
          return items.next();
        } catch (RuntimeException e) {
          throw failed(e);
        }
      }
    };
  }
}
