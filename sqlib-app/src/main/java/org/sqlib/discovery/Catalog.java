package org.sqlib.discovery;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.BackendRight;
import org.sqlib.access.Caller;
import org.sqlib.discovery.schema.Profiles;
import org.sqlib.discovery.search.SearchIndex;
import org.sqlib.library.BackendKind;
import org.sqlib.library.LibraryKind;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Entity;
import org.sqlib.store.EntityFilter;
import org.sqlib.store.Ids;
import org.sqlib.store.Store;

/**
 * Keeps the search index and the profiles in step with the library. A change only marks its library
 * or backend; the next search, or the background thread, brings the index up to date.
 */
public final class Catalog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
  private static final String REINDEX = "catalog reindex";

  /** How long a search waits for memory backends to be profiled before it answers without them. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Store store;
  private final ChangeFeed changes;
  private final Entries entries;
  private final Profiles profiles;
  private final SearchIndex index;
  private final Set<String> changed = ConcurrentHashMap.newKeySet();
  private final Set<String> failedProfiles = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService background =
      Executors.newScheduledThreadPool(
          2, new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sqlib-catalog-%d").build());

  public Catalog(
      Store store, ChangeFeed changes, Entries entries, Profiles profiles, SearchIndex index) {
    this.store = store;
    this.changes = changes;
    this.entries = entries;
    this.profiles = profiles;
    this.index = index;
    changed.add(ChangeFeed.EVERYTHING);
    changes.subscribe(
        topic -> {
          if (topic.equals(REINDEX)) {
            index.forgetVectors();
          } else if (topic.startsWith(Profiles.TOPIC)) {
            changed.add(topic.substring(Profiles.TOPIC.length()));
          } else if (Ids.isId(topic) || topic.equals(ChangeFeed.EVERYTHING)) {
            changed.add(topic);
            failedProfiles.clear();
          }
        });
  }

  /** Embeds entries as they are written. */
  public void keepEmbedded() {
    repeat(
        Duration.ofMillis(500),
        () -> {
          catchUp();
          index.embedMissing();
        });
  }

  public void profileRemoteBackendsEvery(Duration interval) {
    repeat(
        Comparators.min(interval, Duration.ofMinutes(1)),
        () ->
            backends().stream()
                .filter(b -> !profiles.isInMemory(b))
                .forEach(b -> profiles.start(b, interval)));
  }

  /** Profiles a memory backend that has just been filled. */
  public void loaded(Entity backend) {
    if (!background.isShutdown()) {
      background.execute(() -> refreshProfile(backend));
    }
  }

  /** The index, holding every change that has been committed. */
  SearchIndex current(Caller caller) {
    CompletableFuture<?>[] profiling =
        backends().stream()
            .filter(backend -> caller.grants().allows(BackendRight.QUERY_ADHOC, backend.id(), null))
            .filter(this::needsProfile)
            .map(backend -> CompletableFuture.runAsync(() -> refreshProfile(backend), background))
            .toArray(CompletableFuture[]::new);
    CompletableFuture.allOf(profiling)
        .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    catchUp();
    return index;
  }

  void reindex() {
    store.transaction(
        handle -> {
          changes.publish(handle, REINDEX);
          return handle.execute("DELETE FROM embedding");
        });
  }

  private boolean needsProfile(Entity backend) {
    try {
      return !failedProfiles.contains(backend.id()) && profiles.isStale(backend);
    } catch (SqlibException e) {
      if (store.entity(backend.id()).isEmpty()) {
        // It was deleted after it was listed.
        return false;
      }
      throw e;
    }
  }

  private void refreshProfile(Entity backend) {
    try {
      if (needsProfile(backend)) {
        profiles.current(backend);
      }
    } catch (SqlibException e) {
      failedProfiles.add(backend.id());
      LOG.debug("Could not profile '{}': {}", backend.name(), e.detail());
    }
  }

  private synchronized void catchUp() {
    if (changed.contains(ChangeFeed.EVERYTHING) || !changes.isLive()) {
      refresh(
          ChangeFeed.EVERYTHING,
          () -> {
            changed.addAll(index.scopeIds());
            Stream.concat(
                    backends().stream(),
                    store.all(EntityFilter.ofKind(LibraryKind.NAMING.kind())).stream())
                .forEach(scope -> changed.add(scope.id()));
          });
    }
    for (String scopeId : List.copyOf(changed)) {
      if (Ids.isId(scopeId)) {
        refresh(scopeId, () -> index.replace(scopeId, entries.of(scopeId)));
      }
    }
  }

  /** The mark is taken off first, so that a change during the work leaves it on. */
  private void refresh(String mark, Runnable work) {
    changed.remove(mark);
    try {
      work.run();
    } catch (RuntimeException e) {
      changed.add(mark);
      throw e;
    }
  }

  private List<Entity> backends() {
    record Key() {}
    return store.cached(new Key(), () -> store.all(EntityFilter.ofKind(BackendKind.NAMING.kind())));
  }

  private void repeat(Duration pause, Runnable work) {
    Runnable surviving =
        () -> {
          try {
            work.run();
          } catch (RuntimeException e) {
            LOG.warn(
                "Background work on the catalogue failed, and will be tried again: {}",
                e.toString());
          }
        };
    var unused =
        background.scheduleWithFixedDelay(surviving, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() throws IOException {
    background.shutdownNow();
    index.close();
  }
}
