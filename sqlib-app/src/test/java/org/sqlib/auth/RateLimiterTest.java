package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
  private final AtomicLong nanos = new AtomicLong(-5);

  private static long admitted(RateLimiter limiter, String caller, int attempts) {
    return IntStream.range(0, attempts)
        .parallel()
        .filter(i -> limiter.acquire(caller) == 0)
        .count();
  }

  @Test
  void eachCallerGetsAMinutesWorthThatRefillsEvenly() {
    RateLimiter limiter = new RateLimiter(12, nanos::get);
    assertThat(admitted(limiter, "ada", 1000)).isEqualTo(12);
    assertThat(limiter.acquire("ada")).isEqualTo(5);
    assertThat(admitted(limiter, "bob", 1000)).isEqualTo(12);

    nanos.addAndGet(Duration.ofSeconds(10).toNanos());
    assertThat(admitted(limiter, "ada", 1000)).isEqualTo(2);
    nanos.addAndGet(Duration.ofSeconds(100).toNanos());
    assertThat(admitted(limiter, "ada", 1000)).isEqualTo(12);
  }

  @Test
  void zeroIsNoLimit() {
    assertThat(admitted(new RateLimiter(0, nanos::get), "ada", 1000)).isEqualTo(1000);
  }
}
