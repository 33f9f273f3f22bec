package org.sqlib.server;

import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.ToolOperations;
import org.sqlib.rest.OpenApi.OtherRoute;
import org.sqlib.tools.ToolServlet;

/** Queries published as tools. */
final class PublishingFeature implements Feature {
  @Override
  public void install(Services services) {
    var tools =
        new PublishedTools(
            services.store,
            services.changes,
            services.lookup,
            services.savedQueries,
            services.gate,
            services.runner);
    services.queryKind.checkWith(tools.checks());
    services.entities.observe(tools.checks());
    services.runner.constrainWith(tools.policy());
    services.add(new ToolOperations(tools).operations());
    services.share(PublishedTools.class, tools);
  }

  @Override
  public void serve(Services services, Web web) {
    web.addServlet(
        new ToolServlet(services.shared(PublishedTools.class), web.requests, web.disconnects),
        "/tools/*");
    web.describe(
        new OtherRoute(
            "GET",
            "/tools/{slug}/openapi.json",
            "tools_openApi",
            "The OpenAPI document of a library's tools."));
    web.describe(
        new OtherRoute(
            "GET", "/tools/{slug}/{name}", "tools_read", "Call a published tool that only reads."));
    web.describe(
        new OtherRoute(
            "POST",
            "/tools/{slug}/{name}",
            "tools_run",
            "Call a published tool with a JSON object."));
  }
}
