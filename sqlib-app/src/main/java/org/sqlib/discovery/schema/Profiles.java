package org.sqlib.discovery.schema;

import com.google.common.util.concurrent.Striped;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import org.sqlib.access.Caller;
import org.sqlib.backend.BackendRegistry;
import org.sqlib.backend.BackendTypes;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Run;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;

/**
 * Keeps each backend's profile in the database. A memory backend's follows its data; a remote store
 * is asked only when someone says so. It checks no grants.
 */
public final class Profiles {
  public static final String JOB = "profile";

  /** Followed by a backend's id. A topic of its own spares the caches of the hot path. */
  public static final String TOPIC = "profile ";

  /** High enough that most data in memory is read whole. */
  private static final int MEMORY_SAMPLE = 100_000;

  private record Stored(String fingerprint, Profile profile) {}

  private final Store store;
  private final ChangeFeed changes;
  private final Gate gate;
  private final BackendRegistry registry;
  private final BackendTypes types;
  private final Jobs jobs;
  private final int remoteSample;
  private final Striped<Lock> profiling = Striped.lock(16);
  private final Map<String, String> lastUpdates = new ConcurrentHashMap<>();
  private volatile Map<String, Optional<Stored>> known = new ConcurrentHashMap<>();

  public Profiles(
      Store store,
      ChangeFeed changes,
      Gate gate,
      BackendRegistry registry,
      BackendTypes types,
      Jobs jobs,
      int remoteSample) {
    this.store = store;
    this.changes = changes;
    this.gate = gate;
    this.registry = registry;
    this.types = types;
    this.jobs = jobs;
    this.remoteSample = remoteSample;
    changes.subscribe(
        topic -> {
          if (topic.startsWith(TOPIC) || topic.equals(ChangeFeed.EVERYTHING)) {
            known = new ConcurrentHashMap<>();
          }
        });
    gate.observe(
        (caller, run, took, failure) -> {
          if (run.writes() && run.place() instanceof Run.OnBackend on && isInMemory(on.backend())) {
            lastUpdates.put(on.backend().id(), UUID.randomUUID().toString());
          }
        });
  }

  public boolean isInMemory(Entity backend) {
    return types.isConfined(backend.definition().path("backendType").asText());
  }

  /** The last profile, however old. */
  public Optional<Profile> last(String backendId) {
    return stored(backendId).map(Stored::profile);
  }

  /** The last profile, taken again first if a memory backend's data has changed. */
  public Optional<Profile> current(Entity backend) {
    if (isStale(backend)) {
      Lock lock = profiling.get(backend.id());
      lock.lock();
      try {
        if (isStale(backend)) {
          take(backend, (done, total) -> {});
        }
      } finally {
        lock.unlock();
      }
    }
    return last(backend.id());
  }

  public boolean isStale(Entity backend) {
    return isInMemory(backend)
        && !stored(backend.id()).map(Stored::fingerprint).equals(Optional.of(fingerprint(backend)));
  }

  /** Profiles in the background, unless that was last done less than {@code rest} ago. */
  public Jobs.Status start(Entity backend, Duration rest) {
    return jobs.start(backend.id(), JOB, rest, progress -> take(backend, progress));
  }

  private void take(Entity backend, Jobs.Progress progress) {
    String fingerprint = fingerprint(backend);
    var probe = new Probe(gate, Call.by(Caller.LOCAL), new Run.Background(backend), List.of());
    Profile profile =
        new Profiler(probe, isInMemory(backend) ? MEMORY_SAMPLE : remoteSample, progress).run();
    store.transaction(
        handle -> {
          changes.publish(handle, TOPIC + backend.id());
          return handle.execute(
              """
              INSERT INTO backend_profile VALUES (?, ?, CAST(? AS json)) ON CONFLICT (backend_id)
              DO UPDATE SET fingerprint = excluded.fingerprint, profile = excluded.profile""",
              backend.id(),
              fingerprint,
              Json.write(profile));
        });
  }

  private String fingerprint(Entity backend) {
    return isInMemory(backend)
        ? registry.fingerprint(backend.id()) + lastUpdates.getOrDefault(backend.id(), "")
        : "";
  }

  private Optional<Stored> stored(String backendId) {
    return changes.isLive() ? known.computeIfAbsent(backendId, this::load) : load(backendId);
  }

  private Optional<Stored> load(String backendId) {
    return store.read(
        handle ->
            handle
                .select("SELECT * FROM backend_profile WHERE backend_id = ?", backendId)
                .map(
                    (row, unused) ->
                        new Stored(
                            row.getString("fingerprint"),
                            Json.bind(Json.parse(row.getString("profile")), Profile.class)))
                .findOne());
  }
}
