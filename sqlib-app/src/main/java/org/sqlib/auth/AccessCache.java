package org.sqlib.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import java.util.function.Supplier;
import org.sqlib.store.ChangeFeed;

/**
 * Remembers keys or grants until any of them changes on any replica, and not at all while changes
 * cannot be heard. A change swaps the cache, so a read that it overtook fills only the old one.
 */
final class AccessCache<K, V> {
  /** What a change to a key or a grant is published as. */
  static final String TOPIC = "access";

  private final ChangeFeed changes;
  private volatile Cache<K, V> cache = empty();

  AccessCache(ChangeFeed changes) {
    this.changes = changes;
    changes.subscribe(
        topic -> {
          if (topic.equals(TOPIC) || topic.equals(ChangeFeed.EVERYTHING)) {
            cache = empty();
          }
        });
  }

  private static <K, V> Cache<K, V> empty() {
    return Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();
  }

  /** Absence is not remembered, or guesses would crowd out what is real. */
  Optional<V> get(K key, Supplier<Optional<V>> load) {
    if (!changes.isLive()) {
      return load.get();
    }
    Cache<K, V> current = cache;
    V known = current.getIfPresent(key);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<V> loaded = load.get();
    loaded.ifPresent(value -> current.put(key, value));
    return loaded;
  }
}
