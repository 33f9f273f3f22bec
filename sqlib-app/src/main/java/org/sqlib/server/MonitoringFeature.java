package org.sqlib.server;

import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import org.sqlib.monitoring.RunMetrics;
import org.sqlib.monitoring.RunningOperations;
import org.sqlib.rest.PrometheusServlet;

/** Metrics, and the list of running queries. */
final class MonitoringFeature implements Feature {
  @Override
  public void install(Services services) {
    services.add(new RunningOperations(services.gate.activeRuns()).operations());
  }

  @Override
  public void serve(Services services, Web web) {
    var registry = new PrometheusRegistry();
    JvmMemoryMetrics.builder().register(registry);
    ProcessMetrics.builder().register(registry);
    JvmThreadsMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
    services.gate.observe(new RunMetrics(registry, services.gate.activeRuns(), services.store));
    web.environment
        .admin()
        .addServlet("prometheus", new PrometheusServlet(registry))
        .addMapping("/prometheus");
  }
}
