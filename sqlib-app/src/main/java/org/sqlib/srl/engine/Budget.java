package org.sqlib.srl.engine;

import org.apache.jena.query.QueryCancelledException;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.Turns;

/** Ends an evaluation that is cancelled or takes too much memory, and shares the cores. */
final class Budget {
  private final RuleLimits limits;
  private final Cancellation cancellation;
  private final Turns turns = Turns.ofThisThread();
  private long bytes;
  private int megabytesHeld;

  Budget(RuleLimits limits, Cancellation cancellation) {
    this.limits = limits;
    this.cancellation = cancellation;
  }

  void compute(Runnable rules) {
    try {
      turns.take(rules);
    } catch (QueryCancelledException e) {
      cancellation.throwIfCancelled();
      throw new SqlibException(ErrorCode.CANCELLED, "The run was interrupted.", e);
    }
  }

  /** Every join comes by here, so this is also where a long run waits its turn. */
  void checkCancelled() {
    turns.step();
    cancellation.throwIfCancelled();
  }

  void spend(long moreBytes) {
    bytes += moreBytes;
    if (bytes > limits.maxBytes()) {
      throw exhausted();
    }
    while (bytes >> 20 > megabytesHeld) {
      if (!limits.sharedMegabytes().tryAcquire()) {
        throw new SqlibException(
            ErrorCode.OVERLOADED, "Other runs are using the memory for rules. Try again shortly.");
      }
      megabytesHeld++;
    }
  }

  /** Gives the shared memory back. Nothing is counted afterwards, while the result is read. */
  void release() {
    limits.sharedMegabytes().release(megabytesHeld);
    megabytesHeld = 0;
    bytes = Long.MIN_VALUE;
  }

  SqlibException exhausted() {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "The rules need more than "
            + (limits.maxBytes() >> 20)
            + " MB of memory. Use less data or narrower rules, or raise the limit.");
  }
}
