package org.sqlib.mcp;

import jakarta.servlet.Servlet;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.sqlib.operation.Operation;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.store.ChangeFeed;

/** The MCP server, and the two ways into it. */
public final class McpDoor implements AutoCloseable {
  private final McpSettings settings;
  private final Toolbox toolbox;
  private final Jq jq;
  private final Protocol protocol;

  public McpDoor(McpSettings settings, List<Operation> operations) {
    this.settings = settings;
    this.toolbox = new Toolbox(new Catalogue(operations, settings));
    this.jq = new Jq(settings);
    ToolRunner runner = new ToolRunner(settings, new CompactResults(jq, settings));
    this.protocol = new Protocol(settings, toolbox, List.of(new ToolMethods(toolbox, runner)));
  }

  /** Map it to {@code /mcp/*}, with async support, behind the filter that names the caller. */
  public Servlet servlet(
      Jdbi jdbi, ChangeFeed changes, Requests requests, Disconnects disconnects) {
    InFlight inFlight = new InFlight();
    Sessions sessions = new Sessions(jdbi, changes, inFlight, settings);
    return new McpServlet(
        protocol,
        toolbox,
        sessions,
        inFlight,
        requests,
        disconnects,
        new NoticeStreams(settings.maxSessions()));
  }

  /** Serves one client, with the operator's own rights, until its input ends. */
  public void serve(InputStream in, OutputStream out, long maxMessageBytes) throws IOException {
    new StdioTransport(protocol, out, maxMessageBytes).serve(in);
  }

  /** Ends the notification streams, which would otherwise hold up a graceful shutdown. */
  @Override
  public void close() {
    protocol.close();
    jq.close();
  }
}
