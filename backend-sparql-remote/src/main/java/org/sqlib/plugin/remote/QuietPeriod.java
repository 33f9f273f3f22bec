package org.sqlib.plugin.remote;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.client5.http.utils.DateUtils;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** A server's {@code Retry-After}, which holds back every caller: ignoring it earns a ban. */
final class QuietPeriod {
  private static final Duration LONGEST = Duration.ofDays(1);

  private final Failures failures;
  private final AtomicLong endNanos = new AtomicLong(System.nanoTime());

  QuietPeriod(Failures failures) {
    this.failures = failures;
  }

  void extend(@Nullable String retryAfter) {
    Duration asked = retryAfter == null ? Duration.ZERO : parse(retryAfter.strip());
    if (!asked.isNegative()) {
      long end = System.nanoTime() + (asked.compareTo(LONGEST) < 0 ? asked : LONGEST).toNanos();
      endNanos.accumulateAndGet(end, (one, other) -> one - other > 0 ? one : other);
    }
  }

  long remainingNanos() {
    return Math.max(0, endNanos.get() - System.nanoTime());
  }

  /** Waits for the period to end, or fails at once if the run would end first. */
  void await(RunContext run) {
    for (long left = remainingNanos(); left > 0; left = remainingNanos()) {
      if (left >= run.remaining().toNanos()) {
        throw annotate(failures.because("has asked not to be called for a while. Try again later"));
      }
      Waits.pause(left, run);
    }
  }

  SqlibException annotate(SqlibException failure) {
    long left = remainingNanos();
    return left == 0
        ? failure
        : failure.with("retryAfter", TimeUnit.NANOSECONDS.toSeconds(left) + 1);
  }

  private static Duration parse(String retryAfter) {
    if (retryAfter.matches("[0-9]{1,18}")) {
      return Duration.ofSeconds(Long.parseLong(retryAfter));
    }
    Instant date = DateUtils.parseStandardDate(retryAfter);
    return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
  }
}
