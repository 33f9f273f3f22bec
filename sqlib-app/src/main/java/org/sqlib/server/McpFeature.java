package org.sqlib.server;

import java.net.URI;
import java.util.List;
import org.eclipse.jetty.util.component.LifeCycle;
import org.sqlib.mcp.McpAdditions;
import org.sqlib.mcp.McpDoor;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.rest.OpenApi.OtherRoute;

/** The MCP door, over every operation that the other features have installed. */
final class McpFeature implements Feature {
  /** Earlier features fill the additions when they start. */
  @Override
  public void install(Services services) {
    services.share(McpAdditions.class, new McpAdditions());
  }

  @Override
  public void start(Services services) {
    McpDoor door =
        new McpDoor(
            services.configuration.mcp(),
            services.operations(),
            services.shared(PublishedTools.class),
            services.shared(McpAdditions.class));
    services.share(McpDoor.class, services.manage(door));
  }

  @Override
  public void serve(Services services, Web web) {
    McpDoor door = services.shared(McpDoor.class);
    web.addServlet(
        door.servlet(services.database().jdbi(), services.changes, web.requests, web.disconnects),
        "/mcp/*");
    web.describe(new OtherRoute("POST", "/mcp", "mcp_root", "MCP over Streamable HTTP."));
    web.describe(
        new OtherRoute(
            "POST",
            "/mcp/{slug}",
            "mcp_library",
            "MCP, with one library's published tools alone."));
    // Jetty waits for open requests before it stops anything managed.
    web.environment
        .lifecycle()
        .addEventListener(
            new LifeCycle.Listener() {
              @Override
              public void lifeCycleStopping(LifeCycle server) {
                door.close();
              }
            });
  }

  @Override
  public List<String> announce(Services services, URI base) {
    return List.of("  MCP       " + base + "/mcp");
  }
}
