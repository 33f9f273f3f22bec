package org.sqlib.server;

import java.util.List;
import org.sqlib.execution.GraphLoading;
import org.sqlib.protocol.ProtocolFilter;
import org.sqlib.rest.OpenApi.OtherRoute;

/** The ways to use a backend as a plain store: the SPARQL protocol, and loading a graph. */
final class ProtocolFeature implements Feature {
  private static final String PATH = "/backends/{id}/sparql";

  @Override
  public void install(Services services) {
    services.add(List.of(new GraphLoading(services.places, services.gate).operation()));
  }

  @Override
  public void serve(Services services, Web web) {
    web.addFilter(
        new ProtocolFilter(web.requests, web.disconnects, services.places, services.runner));
    web.describe(new OtherRoute("GET", PATH, "protocol_get", "A SPARQL 1.1 Protocol query."));
    web.describe(
        new OtherRoute("POST", PATH, "protocol_post", "A SPARQL 1.1 Protocol query or update."));
  }
}
