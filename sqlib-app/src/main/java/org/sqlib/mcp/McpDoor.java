package org.sqlib.mcp;

import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.server.feature.PromptsFeature;
import io.modelcontextprotocol.modern.server.feature.ResourcesFeature;
import jakarta.servlet.Servlet;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Operation;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.store.ChangeFeed;

/** The MCP server, and the two ways into it. */
public final class McpDoor implements AutoCloseable {
  private static final String GRANTS_TOPIC = "access";

  private final McpSettings settings;
  private final Toolbox toolbox;
  private final ToolChanges toolChanges;
  private final Jq jq;
  private final Protocol protocol;

  /** Without {@code published}, it serves the operations alone. */
  public McpDoor(
      McpSettings settings,
      List<Operation> operations,
      @Nullable PublishedTools published,
      McpAdditions additions) {
    Apps apps = new Apps(additions, settings);
    Catalogue catalogue = new Catalogue(operations, additions.exploring, apps, settings);
    this.settings = settings;
    this.toolbox =
        new Toolbox(
            catalogue,
            published == null || settings.catalogue() == McpSettings.Surface.CATALOGUE
                ? null
                : new Publications(published, apps, settings.readOnly()));
    this.toolChanges = new ToolChanges(toolbox);
    if (published != null) {
      published.onChange(toolChanges::libraryChanged);
    }
    this.jq = new Jq(settings);
    ToolRunner runner = new ToolRunner(settings, new CompactResults(jq, settings));
    var resources = new Resources(additions.documents, apps.views(), catalogue);
    var prompts = new Prompts(additions.prompts, catalogue);
    this.protocol =
        new Protocol(
            new Guide(settings, additions.guideByTool, apps.showsRows()),
            toolbox,
            toolChanges,
            new ToolMethods(toolbox, runner, apps),
            List.of(
                ResourcesFeature.ofSync(resources, Rpc.SDK_MAPPER, 0, CacheScope.PRIVATE),
                PromptsFeature.ofSync(prompts, Rpc.SDK_MAPPER, 0, CacheScope.PRIVATE)));
  }

  /** Map it to {@code /mcp/*}, with async support, behind the filter that names the caller. */
  public Servlet servlet(
      Jdbi jdbi, ChangeFeed changes, Requests requests, Disconnects disconnects) {
    changes.subscribe(
        topic -> {
          if (topic.equals(GRANTS_TOPIC)) {
            toolChanges.grantsChanged();
          }
        });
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
