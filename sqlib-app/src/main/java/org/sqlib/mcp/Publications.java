package org.sqlib.mcp;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.jena.query.QueryType;
import org.sqlib.access.Caller;
import org.sqlib.operation.Operation.Effect;
import org.sqlib.publishing.PublishedTools;
import org.sqlib.publishing.Tool;

/** Published tools: by their own names at a library's endpoint, and with its slug at the root. */
final class Publications {
  private final PublishedTools tools;
  private final Apps apps;
  private final boolean readOnly;
  private final LoadingCache<Tool, McpTool> plain;
  private final LoadingCache<Tool, McpTool> qualified;

  Publications(PublishedTools tools, Apps apps, boolean readOnly) {
    this.tools = tools;
    this.apps = apps;
    this.readOnly = readOnly;
    this.plain = Caffeine.newBuilder().weakKeys().build(tool -> adapt(tool, tool.name()));
    this.qualified =
        Caffeine.newBuilder()
            .weakKeys()
            .build(tool -> adapt(tool, tool.slug() + Tool.SEPARATOR + tool.name()));
  }

  /** Throws unless the caller can see the library. */
  void requireLibrary(Caller caller, String slugOrId) {
    tools.library(caller, slugOrId);
  }

  Stream<McpTool> list(Caller caller, Endpoint endpoint) {
    String library = endpoint.slug();
    if (library != null) {
      return offered(tools.inLibrary(caller, library).stream(), endpoint).map(plain::get);
    }
    List<Tool> all = isAtRoot(endpoint) ? tools.all(caller) : List.of();
    return offered(all.stream(), endpoint).map(qualified::get);
  }

  Optional<McpTool> find(Caller caller, Endpoint endpoint, String name) {
    String library = endpoint.slug();
    if (library != null) {
      String slug = requireNonNull(tools.library(caller, library).slug());
      return tools.find(caller, slug, name).filter(t -> isOffered(t, endpoint)).map(plain::get);
    }
    int split = name.indexOf(Tool.SEPARATOR);
    if (split < 0 || !isAtRoot(endpoint)) {
      return Optional.empty();
    }
    return tools
        .find(caller, name.substring(0, split), name.substring(split + Tool.SEPARATOR.length()))
        .filter(tool -> isOffered(tool, endpoint))
        .map(qualified::get);
  }

  private static boolean isAtRoot(Endpoint endpoint) {
    return endpoint.toolsets().isEmpty()
        || endpoint.toolsets().contains(Catalogue.PUBLISHED_TOOLSET);
  }

  private Stream<Tool> offered(Stream<Tool> candidates, Endpoint endpoint) {
    return candidates.filter(tool -> isOffered(tool, endpoint));
  }

  private boolean isOffered(Tool tool, Endpoint endpoint) {
    return !(readOnly && tool.writes())
        && (endpoint.tags().isEmpty() || !Collections.disjoint(tool.tags(), endpoint.tags()));
  }

  private McpTool adapt(Tool tool, String listedName) {
    // The handler holds names alone: holding the tool would keep its weak key alive.
    String slug = tool.slug();
    String name = tool.name();
    McpTool adapted =
        McpTool.of(
            listedName,
            tool.description(),
            tool.inputSchema(),
            tool.writes() ? Effect.CHANGES : Effect.READS,
            tool.shape().answers() == QueryType.UNKNOWN
                ? McpTool.Returns.WHOLE
                : McpTool.Returns.ROWS,
            (call, arguments) -> {
              Tool current = tools.get(call.caller(), slug, name);
              return tools.call(call, new PublishedTools.Pinned(current, current), arguments);
            });
    return apps.bind(adapted);
  }
}
