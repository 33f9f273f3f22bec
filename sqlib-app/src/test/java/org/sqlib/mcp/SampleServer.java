package org.sqlib.mcp;

import io.dropwizard.jackson.Jackson;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.EnumSet;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.component.LifeCycle;
import org.sqlib.access.Caller;
import org.sqlib.access.Grants;
import org.sqlib.database.Database;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.store.ChangeFeed;

/** The door alone over {@link SampleOperations}. The header X-User stands in for signing in. */
final class SampleServer implements AutoCloseable {
  static final int MAX_REQUEST_BYTES = 100_000;

  final SampleOperations operations = new SampleOperations();
  final Database database;

  private final ChangeFeed changes;
  private final McpDoor door;
  private final Disconnects disconnects = new Disconnects();
  private final Server jetty =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  SampleServer(DatabaseSettings where, Map<String, Object> settings) {
    this(where, settings, new McpAdditions());
  }

  SampleServer(DatabaseSettings where, Map<String, Object> settings, McpAdditions additions) {
    database = Database.open(where);
    changes = ChangeFeed.start(database);
    door = new McpDoor(settings(settings), operations.all(), null, additions);
    Filter signIn =
        (request, response, chain) -> {
          String user = ((HttpServletRequest) request).getHeader("X-User");
          request.setAttribute(
              Caller.ATTRIBUTE,
              user == null ? Caller.LOCAL : new Caller(user, Map.of(), Grants.ALL, false));
          chain.doFilter(request, response);
        };
    ServletContextHandler context = new ServletContextHandler();
    context.addFilter(signIn, "/*", EnumSet.of(DispatcherType.REQUEST));
    context.addServlet(
        new ServletHolder(
            door.servlet(
                database.jdbi(),
                changes,
                new Requests(MAX_REQUEST_BYTES, MAX_REQUEST_BYTES),
                disconnects)),
        "/mcp/*");
    jetty.setHandler(context);
    LifeCycle.start(jetty);
  }

  static McpSettings settings(Map<String, Object> section) {
    return Jackson.newObjectMapper().convertValue(section, McpSettings.class);
  }

  URI uri(String path) {
    return jetty.getURI().resolve(path);
  }

  @Override
  public void close() {
    door.close();
    LifeCycle.stop(jetty);
    disconnects.close();
    changes.close();
    database.close();
  }
}
