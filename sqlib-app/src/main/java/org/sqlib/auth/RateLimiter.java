package org.sqlib.auth;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Gives each caller a minute's worth of requests, refilled evenly. Takes no lock. */
final class RateLimiter {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final long nanosPerRequest;
  private final Ticker ticker;

  /** For each caller, the moment at which their allowance is whole again. */
  private final LoadingCache<String, AtomicLong> refilledAt;

  /** A rate of 0 is no limit. */
  RateLimiter(int requestsPerMinute, Ticker ticker) {
    this.nanosPerRequest = requestsPerMinute == 0 ? 0 : MINUTE / requestsPerMinute;
    this.ticker = ticker;
    this.refilledAt =
        Caffeine.newBuilder()
            .ticker(ticker)
            .expireAfterAccess(Duration.ofMinutes(2))
            .build(caller -> new AtomicLong(ticker.read()));
  }

  /** Counts a request and returns 0, or returns the seconds to wait and counts nothing. */
  long acquire(String callerId) {
    if (nanosPerRequest == 0) {
      return 0;
    }
    AtomicLong refilled = refilledAt.get(callerId);
    while (true) {
      long before = refilled.get();
      long now = ticker.read();
      long owed = Math.max(before - now, 0) + nanosPerRequest;
      if (owed > MINUTE) {
        return (owed - MINUTE + SECOND - 1) / SECOND;
      }
      if (refilled.compareAndSet(before, now + owed)) {
        return 0;
      }
    }
  }
}
