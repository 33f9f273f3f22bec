package org.sqlib.spi;

import java.util.Optional;

/**
 * A store that answers SPARQL. It is called from many threads at once, and reports every failure as
 * a {@link SqlibException}. Work must stop soon after the run's {@link Cancellation} fires.
 */
public interface Backend extends AutoCloseable {
  /**
   * Starts a query. The calling thread reads and closes the result. An answer that turns out to be
   * incomplete must throw while it is read, never just end.
   */
  QueryResult query(BoundQuery query, RunContext run);

  default void update(BoundUpdate update, RunContext run) {
    throw new SqlibException(ErrorCode.READ_ONLY_BACKEND, "This backend does not take updates.");
  }

  /** Throws if the store cannot answer. */
  default void checkHealth(RunContext run) {
    query(BoundQuery.of("ASK {}"), run).close();
  }

  /** Whether opening this backend again would lose updates. If so, new source data does not. */
  default boolean holdsUnsavedUpdates() {
    return false;
  }

  /** Whether answers may include inferred triples, which no update can remove. */
  default boolean mayInfer() {
    return false;
  }

  /**
   * An optional capability, such as {@link GraphLoader}. A backend offers one by implementing its
   * interface. Callers ask here rather than with {@code instanceof}, which a wrapper would defeat.
   */
  default <T> Optional<T> capability(Class<T> type) {
    return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
  }

  /** Called once, after the last run has ended. */
  @Override
  default void close() {}
}
