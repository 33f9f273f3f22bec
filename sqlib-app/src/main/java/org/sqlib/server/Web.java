package org.sqlib.server;

import io.dropwizard.core.server.AbstractServerFactory;
import io.dropwizard.core.setup.Environment;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.Servlet;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.sqlib.access.Caller;
import org.sqlib.rest.Admission;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.DocsResource;
import org.sqlib.rest.FrontFilter;
import org.sqlib.rest.HealthResource;
import org.sqlib.rest.Identification;
import org.sqlib.rest.OpenApi.OtherRoute;
import org.sqlib.rest.OperationsFilter;
import org.sqlib.rest.Origins;
import org.sqlib.rest.ProblemMapper;
import org.sqlib.rest.Requests;

/** The HTTP side of the server, as features add to it. */
final class Web {
  final Environment environment;
  final Requests requests;
  final Disconnects disconnects;

  private final Services services;
  private final List<Filter> filters = new ArrayList<>();
  private final List<String> hosts;
  private final List<String> origins;
  private final List<OtherRoute> otherRoutes = new ArrayList<>();
  private Identification identification = (request, response) -> Caller.LOCAL;

  Web(Services services, Environment environment) {
    this.services = services;
    this.environment = environment;
    Limits limits = services.configuration.limits();
    requests = new Requests(limits.requestSize.toBytes(), limits.uploadSize.toBytes());
    disconnects = services.manage(new Disconnects());
    hosts = new ArrayList<>(services.configuration.allowedHosts());
    origins = new ArrayList<>(services.configuration.corsOrigins());
    otherRoutes.add(new OtherRoute("GET", "/health", "service_health", "200 once ready."));
    otherRoutes.add(new OtherRoute("GET", "/health/live", "service_live", "200 while alive."));
  }

  void identifyWith(Identification identification) {
    this.identification = identification;
  }

  /** Accepts requests to, and pages from, a public URL of this server. */
  void allowOwnUrl(URI url) {
    hosts.add(url.getHost());
    origins.add(url.getScheme() + "://" + url.getAuthority());
  }

  /** Serves paths that no operation has. What the servlet throws becomes the contract's error. */
  void addServlet(Servlet servlet, String... patterns) {
    var registration = environment.servlets().addServlet(patterns[0], servlet);
    registration.setAsyncSupported(true);
    registration.addMapping(patterns);
  }

  /** Sees each identified request before the operations do. */
  void addFilter(Filter filter) {
    filters.add(filter);
  }

  /** Lists in {@code /openapi.json} a route that is not an operation. */
  void describe(OtherRoute route) {
    otherRoutes.add(route);
  }

  void open() {
    filters.add(0, new FrontFilter(new Origins(hosts, origins), identification));
    var server = (AbstractServerFactory) services.configuration.getServerFactory();
    filters.add(0, new Admission(server.getMaxThreads()));
    if (services.configuration.features().rest) {
      filters.add(new OperationsFilter(services.operations(), requests, disconnects));
      environment
          .jersey()
          .register(
              new DocsResource(services.operations(), otherRoutes, SqlibApplication.version()));
    }
    for (Filter filter : filters) {
      var registration = environment.servlets().addFilter(filter.getClass().getName(), filter);
      registration.setAsyncSupported(true);
      registration.addMappingForUrlPatterns(EnumSet.of(DispatcherType.REQUEST), true, "/*");
    }
    environment.jersey().register(new ProblemMapper());
    environment.jersey().register(new HealthResource(services.changes::isLive));
  }
}
