package org.sqlib.server;

import com.codahale.metrics.MetricRegistry;
import com.google.common.collect.ClassToInstanceMap;
import com.google.common.collect.MutableClassToInstanceMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.arguments.ArgumentSetKind;
import org.sqlib.backend.BackendRegistry;
import org.sqlib.backend.BackendTypes;
import org.sqlib.backend.StoredGraphs;
import org.sqlib.database.Database;
import org.sqlib.execution.Executables;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Places;
import org.sqlib.execution.Runner;
import org.sqlib.library.BackendKind;
import org.sqlib.library.DataGraphKind;
import org.sqlib.library.Entities;
import org.sqlib.library.EntityKind;
import org.sqlib.library.EntityOperations;
import org.sqlib.library.LibraryKind;
import org.sqlib.library.Lookup;
import org.sqlib.library.VersionOperations;
import org.sqlib.library.VersionedKind;
import org.sqlib.library.Versions;
import org.sqlib.operation.Operation;
import org.sqlib.plugins.Plugins;
import org.sqlib.query.Detection;
import org.sqlib.query.QueryKind;
import org.sqlib.query.QueryTexts;
import org.sqlib.query.SavedQueries;
import org.sqlib.store.ChangeFeed;
import org.sqlib.store.Payloads;
import org.sqlib.store.Store;

/** The running product without its doors: what every {@link Feature} builds on and adds to. */
public final class Services implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Services.class);

  public final SqlibConfiguration configuration;
  public final MetricRegistry metrics;

  public final ChangeFeed changes;
  public final Store store;
  public final Payloads payloads;
  public final StoredGraphs graphs;
  public final Lookup lookup;
  public final Entities entities;
  public final Versions versions;
  public final BackendTypes backendTypes;
  public final BackendRegistry backends;
  public final LibraryKind libraryKind;
  public final BackendKind backendKind;
  public final DataGraphKind dataGraphKind;
  public final QueryKind queryKind;
  public final SavedQueries savedQueries;
  public final QueryTexts texts;
  public final Detection detection;
  public final Gate gate;
  public final Places places;
  public final Runner runner;
  public final Executables executables;
  public final ArgumentSetKind argumentSetKind;

  final List<Feature> features;
  private final @Nullable Database database;

  private final List<EntityKind<?>> kinds = new ArrayList<>();
  private final List<Operation> operations = new ArrayList<>();
  private final ClassToInstanceMap<Object> shared = MutableClassToInstanceMap.create();
  private final Deque<AutoCloseable> opened;
  private UnaryOperator<Operation> wrapper = UnaryOperator.identity();

  private Services(
      SqlibConfiguration configuration,
      MetricRegistry metrics,
      boolean inMemory,
      Deque<AutoCloseable> opened) {
    this.configuration = configuration;
    this.metrics = metrics;
    features = inMemory ? Features.inMemory() : Features.of(configuration.features());
    this.opened = opened;
    Plugins plugins = Plugins.load(configuration.pluginDirectory());
    opened.push(plugins);
    plugins.checkSettings(configuration.pluginSettings());
    if (inMemory) {
      database = null;
      changes = ChangeFeed.unconnected();
      store = Store.inMemory(changes);
    } else {
      database = manage(Database.open(configuration.database()));
      changes = manage(ChangeFeed.start(database));
      store = new Store(database.jdbi(), changes);
    }
    payloads = new Payloads(store);
    graphs = new StoredGraphs(payloads);
    lookup = new Lookup(store);
    entities = new Entities(store, lookup);
    versions = new Versions(store, lookup, entities);
    backendTypes =
        new BackendTypes(
            plugins, configuration.pluginSettings(), database != null && !database.isEmbedded());
    backends = new BackendRegistry(store, changes, backendTypes, graphs);
    opened.push(backends);
    libraryKind = new LibraryKind(store, lookup);
    backendKind = new BackendKind(backendTypes, lookup, configuration.backendNames());
    dataGraphKind = new DataGraphKind(lookup, payloads, configuration.limits().graphTriples);
    queryKind = new QueryKind(store, lookup);
    savedQueries = new SavedQueries(lookup);
    texts = new QueryTexts(lookup);
    detection = new Detection(texts, lookup);
    gate = new Gate(backends, configuration.limits().forRuns(), metrics);
    opened.push(gate);
    places = new Places(lookup, backendTypes, graphs, configuration.allowsBareEndpoints());
    runner = new Runner(store, lookup, gate);
    executables = new Executables(lookup);
    argumentSetKind = new ArgumentSetKind(store, lookup, configuration.limits().argumentRows);
  }

  /** Opens the database and starts every feature. A failure leaves nothing running. */
  public static Services start(SqlibConfiguration configuration, MetricRegistry metrics) {
    return start(configuration, metrics, false);
  }

  /** What it takes to load a library and run it, with the default settings and no database. */
  public static Services inMemory() {
    return start(new SqlibConfiguration(), new MetricRegistry(), true);
  }

  private static Services start(
      SqlibConfiguration configuration, MetricRegistry metrics, boolean inMemory) {
    Deque<AutoCloseable> opened = new ArrayDeque<>();
    try {
      Services services = new Services(configuration, metrics, inMemory, opened);
      services.features.forEach(feature -> feature.install(services));
      services.operations.replaceAll(services.wrapper);
      if (!inMemory) {
        services.features.forEach(feature -> feature.start(services));
      }
      return services;
    } catch (RuntimeException | Error e) {
      closeAll(opened);
      throw e;
    }
  }

  public Database database() {
    return Objects.requireNonNull(database, "These services have no database.");
  }

  /** Adds a kind of entity, with all its routes and tools. */
  void add(EntityKind<?> kind) {
    kinds.add(kind);
    add(new EntityOperations<>(kind, entities, lookup).operations());
    if (kind instanceof VersionedKind<?, ?> versioned) {
      add(new VersionOperations<>(versioned, versions).operations());
    }
  }

  void add(List<Operation> more) {
    operations.addAll(more);
  }

  /** Wraps every operation, once all are installed. */
  void wrapOperations(UnaryOperator<Operation> wrapper) {
    this.wrapper = wrapper;
  }

  /** A view that is complete once every feature is installed. */
  public List<EntityKind<?>> kinds() {
    return Collections.unmodifiableList(kinds);
  }

  /** A view that is complete once every feature is installed. */
  public List<Operation> operations() {
    return Collections.unmodifiableList(operations);
  }

  /** Offers something to the features that are wired later. */
  <T> void share(Class<T> type, T service) {
    shared.putInstance(type, service);
  }

  public <T> T shared(Class<T> type) {
    return Objects.requireNonNull(shared.getInstance(type), type.getName());
  }

  /** Closes it at shutdown, before everything that was opened earlier. */
  <T extends AutoCloseable> T manage(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public void close() {
    closeAll(opened);
  }

  private static void closeAll(Deque<AutoCloseable> opened) {
    synchronized (opened) {
      while (!opened.isEmpty()) {
        try {
          opened.pop().close();
        } catch (Exception e) {
          LOG.error("Could not shut down cleanly", e);
        }
      }
    }
  }
}
