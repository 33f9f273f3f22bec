package org.sqlib.server;

import com.codahale.metrics.MetricRegistry;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.jetty.ConnectorFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import java.util.Optional;
import org.eclipse.jetty.util.thread.ThreadPool;

/** Dropwizard's default server, on {@link RequestThreads}. */
final class SqlibServerFactory extends DefaultServerFactory {
  /** Mixed into {@code ServerFactory}, this makes ours the one that {@code server:} describes. */
  @JsonTypeInfo(
      use = JsonTypeInfo.Id.NAME,
      property = "type",
      defaultImpl = SqlibServerFactory.class)
  interface AsDefault {}

  @Override
  protected ThreadPool createThreadPool(MetricRegistry metrics) {
    if (isEnableVirtualThreads()) {
      return super.createThreadPool(metrics);
    }
    var threads =
        new RequestThreads(
            metrics,
            getMaxThreads(),
            getMinThreads(),
            (int) getIdleThreadTimeout().toMilliseconds());
    for (ConnectorFactory connector : getApplicationConnectors()) {
      if (connector instanceof HttpConnectorFactory http && http.getSelectorThreads().isEmpty()) {
        http.setSelectorThreads(Optional.of(threads.selectors()));
      }
    }
    return threads;
  }
}
