package org.sqlib.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Reads the library from memory where it can, and runs transactions. It checks no grants.
 *
 * <p>Any change swaps the whole cache for an empty one. A read that began before the change then
 * fills only the discarded cache, so a stale value can never outlive it.
 */
public final class Store {
  private static final int CACHED_READS = 50_000;

  private record Transaction(Rows rows, List<Runnable> finalChecks) {}

  private final Storage storage;
  private final ChangeFeed changes;

  @SuppressWarnings("ThreadLocalUsage") // Each store has its own database.
  private final ThreadLocal<Transaction> transaction = new ThreadLocal<>();

  private volatile Cache<Object, Object> cache = emptyCache();

  public Store(Jdbi jdbi, ChangeFeed changes) {
    this(new SqlStorage(jdbi, changes), changes);
  }

  /**
   * A store with no database, which holds entities and versions alone, and cannot undo a change.
   */
  public static Store inMemory(ChangeFeed changes) {
    return new Store(new MemoryStorage(changes), changes);
  }

  private Store(Storage storage, ChangeFeed changes) {
    this.storage = storage;
    this.changes = changes;
    changes.subscribe(
        topic -> {
          if (topic.equals(ChangeFeed.EVERYTHING) || Ids.isId(topic)) {
            cache = emptyCache();
          }
        });
  }

  private static Cache<Object, Object> emptyCache() {
    return Caffeine.newBuilder()
        .maximumSize(CACHED_READS)
        .softValues()
        .executor(Runnable::run)
        .build();
  }

  public Optional<Entity> entity(String idOrSlug) {
    record Key(String idOrSlug) {}
    return Ids.isPlausible(idOrSlug)
        ? cached(new Key(idOrSlug), () -> withRows(rows -> rows.entities().find(idOrSlug)))
        : Optional.empty();
  }

  public Optional<Version> version(String id) {
    record Key(String id) {}
    return Ids.isPlausible(id)
        ? cached(new Key(id), () -> withRows(rows -> rows.versions().find(id)))
        : Optional.empty();
  }

  public Optional<Version> version(String entityId, int number) {
    record Key(String entityId, int number) {}
    return cached(
        new Key(entityId, number), () -> withRows(rows -> rows.versions().find(entityId, number)));
  }

  /** The version that an id means: a version's own, or an entity's current one. */
  public Optional<Version> versionMeantBy(String id) {
    return Ids.isVersion(id)
        ? version(id)
        : entity(id).map(Entity::currentVersionId).flatMap(this::version);
  }

  /** Everything that matches, in the order of creation. */
  public List<Entity> all(EntityFilter filter) {
    return withRows(rows -> rows.entities().list(filter, Integer.MAX_VALUE, 0));
  }

  public List<Version> currentVersions(String libraryId, String kind) {
    return withRows(rows -> rows.versions().current(libraryId, kind));
  }

  /** Keeps a value derived from the library until the library changes. Key it by your own type. */
  @SuppressWarnings("unchecked")
  public <T> T cached(Object key, Supplier<T> derive) {
    if (!changes.isLive() || transaction.get() != null) {
      return derive.get();
    }
    Cache<Object, Object> current = cache;
    T value = (T) current.getIfPresent(key);
    if (value == null) {
      value = derive.get();
      current.put(key, value);
    }
    return value;
  }

  /** Inside a transaction, this sees what it has written. */
  public <T> T withRows(Function<Rows, T> work) {
    Transaction open = transaction.get();
    try {
      return open == null ? storage.read(work) : work.apply(open.rows());
    } catch (JdbiException e) {
      throw translated(e);
    }
  }

  /** Joins this thread's transaction if there is one, so that several changes can be one. */
  public <T> T change(Function<Rows, T> work) {
    if (isInTransaction()) {
      return withRows(work);
    }
    try {
      return storage.inTransaction(
          rows -> {
            var started = new Transaction(rows, new ArrayList<>());
            transaction.set(started);
            T outcome = work.apply(rows);
            started.finalChecks().forEach(Runnable::run);
            return outcome;
          });
    } catch (JdbiException e) {
      throw translated(e);
    } finally {
      transaction.remove();
    }
  }

  /** As {@link #withRows}, for a feature's own tables. */
  public <T> T read(Function<Handle, T> work) {
    return withRows(rows -> work.apply(rows.sql()));
  }

  /** As {@link #change}, for a feature's own tables. */
  public <T> T transaction(Function<Handle, T> work) {
    return change(rows -> work.apply(rows.sql()));
  }

  public boolean isInTransaction() {
    return transaction.get() != null;
  }

  /** Runs a check now or, inside a transaction, once all its changes are made. */
  public void whenSettled(Runnable check) {
    Transaction open = transaction.get();
    if (open == null) {
      check.run();
    } else {
      open.finalChecks().add(check);
    }
  }

  /** Announces a change to an entity or its versions. */
  public void changed(Entity entity) {
    change(
        rows -> {
          rows.announce(entity.scopeId());
          return true;
        });
  }

  private static RuntimeException translated(JdbiException failure) {
    if (!(failure.getCause() instanceof SQLException cause) || cause.getSQLState() == null) {
      return failure;
    }
    String state = cause.getSQLState();
    if (state.equals("53100")) {
      return new SqlibException(ErrorCode.UNAVAILABLE, "The database's disk is full.", failure);
    }
    if (state.equals("25006")) {
      return new SqlibException(
          ErrorCode.UNAVAILABLE,
          "The database takes no writes just now. Try again shortly.",
          failure);
    }
    if (state.startsWith("08") || state.startsWith("57") || state.startsWith("53")) {
      return new SqlibException(
          ErrorCode.UNAVAILABLE, "The database is unavailable. Try again shortly.", failure);
    }
    if (state.startsWith("40") || state.equals("23503") || state.equals("23505")) {
      return new SqlibException(
          ErrorCode.CONFLICT, "Another change got in the way of this one. Try again.", failure);
    }
    if (state.equals("22021")) {
      return SqlibException.invalid("Remove the NUL character (\\u0000), which cannot be stored.");
    }
    return failure;
  }
}
