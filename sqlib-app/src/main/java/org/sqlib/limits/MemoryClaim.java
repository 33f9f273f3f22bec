package org.sqlib.limits;

import java.util.concurrent.atomic.AtomicLong;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * The memory that one request holds until it is answered. Together, requests may claim a quarter of
 * the heap; a request that is alone, or small, is never refused.
 */
public final class MemoryClaim implements AutoCloseable {
  private static final long SHARED_BYTES = Headroom.HEAP / 4;
  private static final long FREE_BYTES = 128 << 10;
  private static final AtomicLong CLAIMED = new AtomicLong();
  private static final ThreadLocal<MemoryClaim> CURRENT = new ThreadLocal<>();

  private long held;
  private long claimed;

  private MemoryClaim() {}

  /** Counts what this thread holds from now until the claim is closed. */
  public static MemoryClaim open() {
    var claim = new MemoryClaim();
    CURRENT.set(claim);
    return claim;
  }

  /** Adds to this thread's claim, if it has one. */
  public static void hold(long bytes) {
    MemoryClaim claim = CURRENT.get();
    if (claim != null) {
      claim.add(bytes);
    }
  }

  private void add(long bytes) {
    held += bytes;
    if (held <= FREE_BYTES) {
      return;
    }
    long all = CLAIMED.addAndGet(held - claimed);
    claimed = held;
    if (all > SHARED_BYTES && all > claimed) {
      // Given back at once, so that not all of those who compete have to fail.
      giveBack();
      throw new SqlibException(
          ErrorCode.OVERLOADED, "The server is busy with other large requests. Try again shortly.");
    }
  }

  private void giveBack() {
    if (claimed > 0) {
      CLAIMED.addAndGet(-claimed);
    }
    held = 0;
    claimed = 0;
  }

  @Override
  public void close() {
    giveBack();
    CURRENT.set(null);
  }
}
