package org.sqlib.srl.engine;

import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Ends an evaluation that is cancelled or takes too much memory. */
final class Budget {
  private final long maxBytes;
  private final Cancellation cancellation;
  private long bytes;

  Budget(long maxBytes, Cancellation cancellation) {
    this.maxBytes = maxBytes;
    this.cancellation = cancellation;
  }

  void checkCancelled() {
    cancellation.throwIfCancelled();
  }

  void spend(long moreBytes) {
    bytes += moreBytes;
    if (bytes > maxBytes) {
      throw exhausted();
    }
  }

  SqlibException exhausted() {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "The rules need more than "
            + (maxBytes >> 20)
            + " MB of memory. Use less data or narrower rules, or raise the limit.");
  }
}
