package org.sqlib.backend;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;
import org.sqlib.store.Version;

/**
 * Keeps each saved backend open. When its settings or sources change, the next run opens a new one,
 * while running queries finish on the old. Only the gate takes leases.
 */
public final class BackendRegistry implements AutoCloseable {
  /** All that an open backend was made from; sources map the ids it names to version ids. */
  private record Recipe(JsonNode type, JsonNode config, Map<String, String> sources) {
    boolean hasSettingsOf(Recipe other) {
      return type.equals(other.type) && config.equals(other.config);
    }
  }

  private record Opening(Recipe recipe, CompletableFuture<Lease> lease) {
    boolean serves(Recipe wanted) {
      if (lease.isCompletedExceptionally()) {
        return false;
      }
      return recipe.equals(wanted)
          || (recipe.hasSettingsOf(wanted)
              && lease.isDone()
              && lease.join().backend().holdsUnsavedUpdates());
    }

    void retire() {
      var unused = lease.thenAccept(Lease::close);
    }
  }

  private final Store store;
  private final BackendTypes types;
  private final StoredGraphs graphs;
  private final Map<String, Opening> openings = new ConcurrentHashMap<>();
  private final ExecutorService loader =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder()
              .setDaemon(true)
              .setNameFormat("sqlib-backend-loader-%d")
              .build());
  private volatile @Nullable Inference inference;
  private volatile Consumer<Entity> openListener = backend -> {};
  private volatile Consumer<String> deleteListener = id -> {};

  public BackendRegistry(Store store, ChangeFeed changes, BackendTypes types, StoredGraphs graphs) {
    this.store = store;
    this.types = types;
    this.graphs = graphs;
    changes.subscribe(
        topic -> {
          if (openings.containsKey(topic)) {
            loader.execute(() -> retireIfDeleted(topic));
          }
        });
  }

  /** Tells the listener of each backend that has opened, on the thread that opened it. */
  public void afterOpening(Consumer<Entity> listener) {
    openListener = listener;
  }

  /** Tells the listener the id of each open backend that has been deleted. */
  public void afterDeleting(Consumer<String> listener) {
    deleteListener = listener;
  }

  /** Changes whenever a backend's settings or sources do. */
  public String fingerprint(String backendId) {
    Recipe recipe = recipe(backendId);
    return recipe.config() + " " + new TreeMap<>(recipe.sources());
  }

  public void inferWith(Inference inference) {
    this.inference = inference;
  }

  /** Waits for the backend to open. A caller who gives up leaves it opening for the next. */
  public Lease lease(Entity backend, Cancellation cancellation) {
    if (store.isInTransaction()) {
      // What this transaction has written is visible to no other thread, and may never be.
      return new Lease(configure(backend).open(new PinnedSources(recipe(backend.id()).sources())));
    }
    while (true) {
      Lease lease = await(opening(backend.id()).lease(), cancellation);
      if (lease.retain()) {
        return lease;
      }
    }
  }

  private Opening opening(String id) {
    Opening current = openings.get(id);
    if (current != null && current.serves(recipe(id))) {
      return current;
    }
    // Read again under the lock, so that a late caller cannot bring back an older recipe.
    synchronized (this) {
      Recipe wanted = recipe(id);
      current = openings.get(id);
      if (current != null && current.serves(wanted)) {
        return current;
      }
      Entity backend = saved(id);
      ConfiguredBackend<?> configured = configure(backend);
      var next =
          new Opening(
              wanted,
              CompletableFuture.supplyAsync(
                  () -> new Lease(configured.open(new PinnedSources(wanted.sources()))), loader));
      openings.put(id, next);
      var unused = next.lease().thenRun(() -> openListener.accept(backend));
      if (current != null) {
        current.retire();
      }
      return next;
    }
  }

  private Recipe recipe(String id) {
    record Key(String backendId) {}
    return store.cached(
        new Key(id),
        () -> {
          Entity backend = saved(id);
          Map<String, String> sources = new HashMap<>();
          for (String source : configure(backend).references()) {
            store.versionMeantBy(source).ifPresent(version -> sources.put(source, version.id()));
          }
          JsonNode definition = backend.definition();
          return new Recipe(definition.path("backendType"), definition.path("config"), sources);
        });
  }

  private Entity saved(String id) {
    return store
        .entity(id)
        .orElseThrow(() -> new SqlibException(ErrorCode.CONFLICT, id + " was deleted meanwhile."));
  }

  private ConfiguredBackend<?> configure(Entity backend) {
    return types.configure(Json.bind(backend.definition(), BackendDefinition.class));
  }

  private static Lease await(CompletableFuture<Lease> opening, Cancellation cancellation) {
    if (!opening.isDone()) {
      var cancelled = new CompletableFuture<Void>();
      cancellation.onCancel(() -> cancelled.complete(null));
      CompletableFuture.anyOf(opening.exceptionally(unused -> null), cancelled).join();
      cancellation.throwIfCancelled();
    }
    try {
      return opening.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void retireIfDeleted(String id) {
    if (store.entity(id).isEmpty()) {
      retire(id);
      deleteListener.accept(id);
    }
  }

  private void retire(String id) {
    Opening opening = openings.remove(id);
    if (opening != null) {
      opening.retire();
    }
  }

  @Override
  public void close() {
    openings.keySet().forEach(this::retire);
    loader.shutdownNow();
  }

  /** The versions that were current when the recipe was read. */
  private final class PinnedSources implements Sources {
    private final Map<String, String> versionIds;

    PinnedSources(Map<String, String> versionIds) {
      this.versionIds = versionIds;
    }

    @Override
    public void readDataGraph(String id, StreamRDF sink) {
      graphs.read(version(id), sink);
    }

    @Override
    public void infer(String ruleSetId, Graph base, StreamRDF sink) {
      Inference rules = inference;
      if (rules == null) {
        Sources.super.infer(ruleSetId, base, sink);
      } else {
        rules.infer(version(ruleSetId), base, sink);
      }
    }

    private Version version(String id) {
      return Optional.ofNullable(versionIds.get(id))
          .flatMap(store::version)
          .orElseThrow(
              () ->
                  new SqlibException(
                      ErrorCode.CONFLICT,
                      "The backend's source " + id + " has no current version. Save one first."));
    }
  }
}
