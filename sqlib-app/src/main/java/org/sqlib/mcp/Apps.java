package org.sqlib.mcp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlib.mcp.McpAdditions.View;
import org.sqlib.operation.Operation;

/**
 * The MCP Apps extension. Bindings go to every client, because some that render views do not say
 * so, and the others ignore {@code _meta}.
 */
final class Apps {
  static final String EXTENSION = "io.modelcontextprotocol/ui";
  static final String MIME_TYPE = "text/html;profile=mcp-app";

  /** Hosts hide {@code _meta} from the model, so it is told in words. */
  private static final String SHOWS_ROWS = " Shows the user a table.";

  private final McpAdditions additions;
  private final boolean enabled;

  Apps(McpAdditions additions, McpSettings settings) {
    this.additions = additions;
    this.enabled = settings.apps() && !additions.views.isEmpty();
  }

  List<View> views() {
    return enabled ? additions.views : List.of();
  }

  boolean showsRows() {
    return enabled && additions.rowsView != null;
  }

  boolean isTool(Operation operation) {
    return switch (operation.exposure()) {
      case EVERYWHERE -> enabled || !additions.viewsByOpener.containsKey(operation.name());
      case REST_ONLY -> false;
    };
  }

  McpTool bind(McpTool tool) {
    if (!enabled) {
      return tool;
    }
    if (additions.forViews.contains(tool.name())) {
      return tool.with("", Map.of("ui", Map.of("visibility", List.of("app"))), null);
    }
    View view = tool.returnsRows() ? additions.rowsView : additions.viewsByOpener.get(tool.name());
    if (view == null) {
      return tool;
    }
    // Hosts differ on which spelling they read.
    Map<String, Object> meta =
        Map.of("ui", Map.of("resourceUri", view.uri()), "ui/resourceUri", view.uri());
    Map<String, Object> resultMeta = new HashMap<>(meta);
    if (!tool.writes()) {
      // The view's licence to repeat the call for further pages.
      resultMeta.put("sqlib/read", Map.of("tool", tool.name()));
    }
    return tool.with(tool.returnsRows() ? SHOWS_ROWS : "", meta, resultMeta);
  }
}
