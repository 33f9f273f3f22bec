package org.sqlib.monitoring;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.execution.ActiveRuns;
import org.sqlib.execution.Run;
import org.sqlib.execution.RunObserver;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.store.Entity;
import org.sqlib.store.Store;

/** Prometheus metrics of runs, by tool and by backend. */
public final class RunMetrics implements RunObserver {
  private static final int MAX_TOOLS = 500;
  private static final int MAX_BACKENDS = 100;

  /** Names come from users, so past a bound they share one label. */
  static final class Labels {
    private final Set<String> known = ConcurrentHashMap.newKeySet();
    private final int limit;

    Labels(int limit) {
      this.limit = limit;
    }

    String of(String name) {
      return known.contains(name) ? name : admit(name);
    }

    private synchronized String admit(String name) {
      if (known.size() >= limit) {
        return "other";
      }
      known.add(name);
      return name;
    }
  }

  private final Labels tools = new Labels(MAX_TOOLS);
  private final Labels backends = new Labels(MAX_BACKENDS);
  private final Cache<String, String> labelsByVersion =
      Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();
  private final Histogram byBackend;
  private final Histogram byTool;
  private final Counter failures;
  private final Store store;

  public RunMetrics(PrometheusRegistry registry, ActiveRuns active, Store store) {
    this.store = store;
    byBackend = seconds("backend", registry);
    byTool = seconds("tool", registry);
    failures =
        Counter.builder()
            .name("sqlib_run_failures_total")
            .help("Runs that ended in an error")
            .labelNames("backend", "tool", "fault")
            .withoutExemplars()
            .register(registry);
    GaugeWithCallback.builder()
        .name("sqlib_active_runs")
        .help("Runs that are queued or working")
        .labelNames("backend")
        .callback(
            gauge ->
                countByBackend(active).forEach((name, count) -> gauge.call((double) count, name)))
        .register(registry);
  }

  private static Histogram seconds(String label, PrometheusRegistry registry) {
    return Histogram.builder()
        .name("sqlib_" + label + "_run_seconds")
        .help("How long runs took, by " + label)
        .labelNames(label)
        .classicOnly()
        .classicUpperBounds(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
        .withoutExemplars()
        .register(registry);
  }

  @Override
  public void ended(Caller caller, Run run, Duration took, @Nullable Throwable failure) {
    String backend = backendOf(run);
    String tool = toolOf(run.saved());
    byBackend.labelValues(backend).observe(took.toNanos() / 1e9);
    byTool.labelValues(tool).observe(took.toNanos() / 1e9);
    if (failure != null) {
      ErrorCode code = failure instanceof SqlibException known ? known.code() : ErrorCode.INTERNAL;
      failures.labelValues(backend, tool, code.fault().name().toLowerCase(Locale.ROOT)).inc();
    }
  }

  private Map<String, Long> countByBackend(ActiveRuns active) {
    return active.list().stream()
        .collect(Collectors.groupingBy(one -> backendOf(one.run()), Collectors.counting()));
  }

  private String backendOf(Run run) {
    return backends.of(
        run.place() instanceof Run.OnBackend on ? on.backend().name() : run.place().lane());
  }

  private String toolOf(Run.@Nullable Saved saved) {
    if (saved == null) {
      return "unsaved";
    }
    return labelsByVersion.get(saved.version().id(), unused -> labelOf(saved));
  }

  private String labelOf(Run.Saved saved) {
    String slug = store.entity(saved.entity().scopeId()).map(Entity::slug).orElse("");
    String name = saved.version().content().path("tool").path("name").asText(saved.entity().name());
    return tools.of(slug + "/" + name);
  }
}
