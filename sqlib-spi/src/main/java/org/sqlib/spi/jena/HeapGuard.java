package org.sqlib.spi.jena;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.iterator.Iter;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Stops a run that is holding rows while the heap fills up. An OutOfMemoryError would strike any
 * thread, not just the one to blame.
 */
public final class HeapGuard {
  private static final int ROWS_ALWAYS_ALLOWED = 10_000;
  private static final int ROWS_BETWEEN_CHECKS = 1024;
  private static final double COLLECT_ABOVE = 0.88;
  private static final double REFUSE_ABOVE = 0.80;

  /** G1 gives each huge text whole regions, and does not report the unused end of the last. */
  private static final Cache<String, Boolean> HUGE_TEXTS =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private static final long REGION_BYTES =
      Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 2048);

  /** Loaded by the first large run, since management beans are slow to start. */
  private static final class Pools {
    // Only the pools of long-lived objects support a threshold.
    static final List<MemoryPoolMXBean> OLD =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();
  }

  private HeapGuard() {}

  /** The same items, for a reader that keeps them. */
  public static <T> Iterator<T> watch(Iterator<T> items) {
    long[] count = {0};
    return Iter.map(
        items,
        item -> {
          if (++count[0] > ROWS_ALWAYS_ALLOWED && count[0] % ROWS_BETWEEN_CHECKS == 0) {
            check();
          }
          return item;
        });
  }

  static void check() {
    if (isFull()) {
      throw refusal();
    }
  }

  /** The same, once a run has computed this text. */
  static void checkWith(String text) {
    if (text.length() >= REGION_BYTES / 4) {
      HUGE_TEXTS.put(text, true);
    }
    check();
  }

  /** Whether holding more would put the process at risk. It may collect garbage to find out. */
  public static boolean isFull() {
    return isFullerThan(COLLECT_ABOVE) && isFullWithoutGarbage();
  }

  private static synchronized boolean isFullWithoutGarbage() {
    if (!isFullerThan(COLLECT_ABOVE)) {
      return false;
    }
    System.gc();
    return isFullerThan(REFUSE_ABOVE);
  }

  static SqlibException refusal() {
    return new SqlibException(
        ErrorCode.TOO_LARGE,
        "The run needs more memory than the server has free. Narrow what it sorts, groups or joins.");
  }

  private static boolean isFullerThan(double share) {
    long unreported = REGION_BYTES * Iter.count(HUGE_TEXTS.asMap().keySet().iterator());
    for (MemoryPoolMXBean pool : Pools.OLD) {
      MemoryUsage usage = pool.getUsage();
      if (usage.getMax() > 0 && usage.getUsed() + unreported > share * usage.getMax()) {
        return true;
      }
    }
    return false;
  }
}
