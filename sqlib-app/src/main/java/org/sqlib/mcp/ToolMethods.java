package org.sqlib.mcp;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_TOOLS_CALL;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_TOOLS_LIST;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import reactor.core.publisher.Mono;

/**
 * {@code tools/list} and {@code tools/call}, answered on the transport's own thread. The SDK's
 * tools feature would validate every argument and result against its schema, where operations
 * already read their input strictly and say what to send instead.
 */
final class ToolMethods implements McpFeature {
  /** Large, because some clients read only the first page. */
  static final int PAGE_SIZE = 500;

  private final Toolbox toolbox;
  private final ToolRunner runner;
  private final Apps apps;

  ToolMethods(Toolbox toolbox, ToolRunner runner, Apps apps) {
    this.apps = apps;
    this.toolbox = toolbox;
    this.runner = runner;
  }

  @Override
  public Set<String> methods() {
    return Set.of(METHOD_TOOLS_LIST, METHOD_TOOLS_CALL);
  }

  @Override
  public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
    capabilities.tools(true);
    if (!apps.views().isEmpty()) {
      capabilities.extension(Apps.EXTENSION, Map.of("mimeTypes", List.of(Apps.MIME_TYPE)));
    }
  }

  @Override
  public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext context, Object params) {
    Exchange exchange = Exchange.of(context);
    Map<?, ?> fields = (Map<?, ?>) params;
    return Mono.just(
        McpAsyncResponse.result(
            context.method().equals(METHOD_TOOLS_LIST)
                ? list(exchange, fields.get("cursor"))
                : call(exchange, context.primitiveName(), fields.get("arguments"))));
  }

  private McpSchema.Result list(Exchange exchange, @Nullable Object cursor) {
    if (cursor != null && !(cursor instanceof String text && text.matches("[0-9]{1,9}"))) {
      throw McpException.invalidParams("cursor must be the nextCursor of an earlier page.");
    }
    List<McpSchema.Tool> all = toolbox.list(exchange.caller(), exchange.endpoint());
    int start = Math.min(cursor == null ? 0 : Integer.parseInt(cursor.toString()), all.size());
    int end = Math.min(start + PAGE_SIZE, all.size());
    return McpSchema.ListToolsResult.builder(all.subList(start, end))
        .nextCursor(end < all.size() ? Integer.toString(end) : null)
        .ttlMs(0L)
        .cacheScope(McpSchema.CacheScope.PRIVATE)
        .build();
  }

  McpSchema.CallToolResult call(
      Exchange exchange, @Nullable String name, @Nullable Object arguments) {
    if (name == null) {
      throw McpException.invalidParams("params.name must be the name of a tool.");
    }
    if (arguments != null && !(arguments instanceof ObjectNode)) {
      throw McpException.invalidParams("params.arguments must be an object.");
    }
    McpTool tool =
        toolbox
            .find(exchange.caller(), exchange.endpoint(), name)
            .orElseThrow(
                () -> McpException.invalidParams("Unknown tool '" + name + "'. See tools/list."));
    return runner.run(tool, arguments == null ? Json.object() : (ObjectNode) arguments, exchange);
  }
}
