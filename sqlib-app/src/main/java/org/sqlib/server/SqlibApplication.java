package org.sqlib.server;

import com.codahale.metrics.health.HealthCheck;
import io.dropwizard.core.Application;
import io.dropwizard.core.setup.Bootstrap;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.lifecycle.AutoCloseableManager;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;
import org.sqlib.rest.Delivery;
import org.sqlib.rest.ProblemErrorHandler;
import org.sqlib.spi.SqlibException;

/** The server: REST and MCP on one port. */
public final class SqlibApplication extends Application<SqlibConfiguration> {
  /** A started server. */
  public record Running(Server jetty, Services services, URI base) implements AutoCloseable {
    /** The URLs, and what each feature has to tell a new user. */
    public List<String> announcement() {
      List<String> lines = new ArrayList<>();
      lines.add("sqlib is ready.");
      if (services.configuration.features().rest) {
        lines.add("  REST      " + base);
        lines.add("  API docs  " + base + "/docs");
      }
      services.features.forEach(feature -> lines.addAll(feature.announce(services, base)));
      return lines;
    }

    @Override
    public void close() {
      LifeCycle.stop(jetty);
    }
  }

  private @Nullable Services services;

  /** Runs until the process is told to stop. */
  public static void serve(Path configurationFile) throws Exception {
    Running running = start(ConfigurationFile.read(configurationFile, System.getenv()));
    running.announcement().forEach(System.out::println);
    running.jetty().join();
  }

  public static Running start(SqlibConfiguration configuration) throws Exception {
    Listeners.refuseOpenDoor(configuration);
    var application = new SqlibApplication();
    var bootstrap = new Bootstrap<>(application);
    bootstrap.registerMetrics();
    configuration.getLoggingFactory().configure(bootstrap.getMetricRegistry(), "sqlib");
    var environment =
        new Environment(
            "sqlib",
            bootstrap.getObjectMapper(),
            bootstrap.getValidatorFactory(),
            bootstrap.getMetricRegistry(),
            bootstrap.getClassLoader(),
            bootstrap.getHealthCheckRegistry(),
            configuration);
    configuration.getMetricsFactory().configure(environment.lifecycle(), environment.metrics());
    configuration.getServerFactory().configure(environment);
    try {
      application.run(configuration, environment);
      return application.listen(configuration.getServerFactory().build(environment), environment);
    } catch (Exception e) {
      if (application.services != null) {
        application.services.close();
      }
      throw e;
    }
  }

  public static String version() {
    return Objects.requireNonNullElse(
        SqlibApplication.class.getPackage().getImplementationVersion(), "development");
  }

  @Override
  public void run(SqlibConfiguration configuration, Environment environment) {
    Services started = Services.start(configuration, environment.metrics());
    services = started;
    environment.lifecycle().manage(new AutoCloseableManager(started));
    environment
        .healthChecks()
        .register(
            "database",
            new HealthCheck() {
              @Override
              protected Result check() {
                return started.changes.isLive()
                    ? Result.healthy()
                    : Result.unhealthy("unreachable");
              }
            });
    Web web = new Web(started, environment);
    started.features.forEach(feature -> feature.serve(started, web));
    web.open();
  }

  private Running listen(Server jetty, Environment environment) throws Exception {
    jetty.setErrorHandler(new ProblemErrorHandler());
    jetty.insertHandler(new Delivery());
    try {
      jetty.start();
    } catch (IOException e) {
      jetty.stop();
      throw SqlibException.invalid(
          e.getMessage()
              + ". Is another server running? Set HTTP_PORT and ADMIN_PORT to free ports.");
    }
    var connector = (ServerConnector) jetty.getConnectors()[0];
    String bound = connector.getHost();
    boolean everywhere = bound == null || bound.equals("0.0.0.0") || bound.equals("::");
    var base =
        new URI(
            connector.getProtocols().contains("ssl") ? "https" : "http",
            null,
            everywhere ? "localhost" : bound,
            connector.getLocalPort(),
            environment.getApplicationContext().getContextPath().replaceFirst("/$", ""),
            null,
            null);
    return new Running(jetty, Objects.requireNonNull(services), base);
  }
}
