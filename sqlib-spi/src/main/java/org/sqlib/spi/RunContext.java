package org.sqlib.spi;

import java.time.Duration;
import java.util.Map;
import org.apache.jena.sparql.core.DatasetDescription;
import org.jspecify.annotations.Nullable;

/**
 * The circumstances of one run.
 *
 * @param cancellation fires when the deadline passes or the caller leaves
 * @param deadlineNanos the deadline on the {@link System#nanoTime} clock
 * @param dataset the SPARQL protocol's graph parameters, which override FROM and USING
 * @param traceHeaders W3C trace context to pass on to a remote store
 */
public record RunContext(
    Cancellation cancellation,
    long deadlineNanos,
    @Nullable DatasetDescription dataset,
    Map<String, String> traceHeaders) {

  public static RunContext within(Duration timeout, Cancellation cancellation) {
    return new RunContext(cancellation, System.nanoTime() + timeout.toNanos(), null, Map.of());
  }

  /** The time left, never negative. */
  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime()));
  }
}
