package org.sqlib.mcp;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_NOTIFICATION_SUBSCRIPTIONS_ACKNOWLEDGED;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_SERVER_DISCOVER;
import static io.modelcontextprotocol.modern.McpSchema.METHOD_SUBSCRIPTIONS_LISTEN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Answers requests of every revision with the SDK's stateless server. A request that follows a
 * handshake is given the {@code _meta} that it lacks, so a feature is written once for all clients.
 */
final class Protocol {
  private static final McpSchema.Implementation SERVER =
      McpSchema.Implementation.builder(
              "sqlib",
              requireNonNullElse(
                  Protocol.class.getPackage().getImplementationVersion(), "development"))
          .build();

  private static final Set<String> STATELESS_RESULT_FIELDS =
      Set.of("resultType", "ttlMs", "cacheScope", "supportedVersions", "_meta");

  private final Guide guide;
  private final Toolbox toolbox;
  private final ToolChanges changes;
  private final ToolMethods tools;
  private final McpServer server;

  Protocol(
      Guide guide,
      Toolbox toolbox,
      ToolChanges changes,
      ToolMethods tools,
      List<McpFeature> otherFeatures) {
    this.tools = tools;
    this.changes = changes;
    this.guide = guide;
    this.toolbox = toolbox;
    this.server =
        McpServer.builder()
            .serverInfo(SERVER)
            .supportedVersions(Revisions.ALL)
            .jsonMapper(Rpc.SDK_MAPPER)
            .features(Lists.asList(tools, otherFeatures.toArray(McpFeature[]::new)))
            .subscriptions(changes.feed())
            .requestStateCodec(new NoRequestState())
            .build();
  }

  /** Answers a stateless request other than {@code subscriptions/listen}. */
  JSONRPCResponse answer(Rpc.Message request, Exchange exchange) {
    return dispatch(request.method(), requireNonNull(request.id()), request.fields(), exchange);
  }

  JSONRPCResponse initialize(Object id, Handshake handshake, Exchange exchange) {
    JSONRPCResponse discovery =
        dispatch(METHOD_SERVER_DISCOVER, id, Map.of("_meta", handshake.asMeta()), exchange);
    if (discovery.error() != null) {
      throw new McpException(discovery.error());
    }
    Map<Object, Object> result = withoutStatelessFields(discovery);
    result.put("protocolVersion", handshake.revision());
    result.put("serverInfo", SERVER);
    return JSONRPCResponse.result(id, result);
  }

  /** Answers a request that follows a handshake. */
  JSONRPCResponse answer(Rpc.Message request, Handshake handshake, Exchange exchange) {
    Object id = requireNonNull(request.id());
    String method = request.method();
    return switch (method) {
      // Some clients set a level without asking; no log message is ever sent, at any level.
      case "ping", "logging/setLevel" -> JSONRPCResponse.result(id, Map.of());
      case McpSchema.METHOD_TOOLS_CALL -> call(id, request.params(), exchange);
      case McpSchema.METHOD_INITIALIZE ->
          Rpc.failure(id, Rpc.invalid("initialize must be sent alone, and once."));
      case METHOD_SERVER_DISCOVER, METHOD_SUBSCRIPTIONS_LISTEN ->
          Rpc.failure(
              id,
              new McpException(
                  McpSchema.ErrorCodes.METHOD_NOT_FOUND,
                  method + " belongs to revision " + Revisions.STATELESS + "."));
      default -> {
        Map<String, Object> params = request.fields();
        params.put("_meta", handshake.asMeta());
        JSONRPCResponse response = dispatch(method, id, params, exchange);
        yield response.error() == null
            ? JSONRPCResponse.result(id, withoutStatelessFields(response))
            : response;
      }
    };
  }

  /** The SDK would only copy the call and its result to maps and back, a fifth of a small call. */
  private JSONRPCResponse call(Object id, JsonNode params, Exchange exchange) {
    try {
      JsonNode arguments = params.hasNonNull("arguments") ? params.get("arguments") : null;
      return JSONRPCResponse.result(
          id, new SessionResult(tools.call(exchange, params.path("name").textValue(), arguments)));
    } catch (RuntimeException e) {
      return Rpc.failure(id, e);
    }
  }

  /** A tool's result without the stateless revision's fields. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SessionResult(
      List<McpSchema.Content> content,
      @Nullable Object structuredContent,
      @Nullable Boolean isError,
      @JsonProperty("_meta") @JsonInclude(JsonInclude.Include.NON_EMPTY)
          @Nullable Map<String, Object> meta) {
    SessionResult(McpSchema.CallToolResult result) {
      this(result.content(), result.structuredContent(), result.isError(), result.meta());
    }
  }

  /** The messages of a {@code subscriptions/listen} request, until it is abandoned. */
  Flux<JSONRPCMessage> listen(Rpc.Message request, Exchange exchange) {
    return subscribe(requireNonNull(request.id()), request.fields(), exchange);
  }

  /** The notices that a client gets unasked after a handshake. */
  Flux<JSONRPCMessage> listen(Handshake handshake, Exchange exchange) {
    Map<String, Object> params =
        Map.of("_meta", handshake.asMeta(), "notifications", Map.of("toolsListChanged", true));
    return subscribe(0, params, exchange)
        .ofType(JSONRPCNotification.class)
        .map(JSONRPCNotification::method)
        .filter(method -> !method.equals(METHOD_NOTIFICATION_SUBSCRIPTIONS_ACKNOWLEDGED))
        .map(JSONRPCNotification::new);
  }

  /** Ends every subscription. */
  void close() {
    server.closeGracefully();
  }

  private Flux<JSONRPCMessage> subscribe(Object id, Map<String, Object> params, Exchange exchange) {
    McpTransportResponse response = send(METHOD_SUBSCRIPTIONS_LISTEN, id, params, exchange);
    if (response instanceof McpTransportResponse.Error refusal) {
      throw new McpException(refusal.response().error());
    }
    BooleanSupplier toolsDiffer = changes.watch(exchange);
    return ((McpTransportResponse.Streaming) response)
        .messages()
        .publishOn(Schedulers.boundedElastic())
        .filter(message -> !isAboutTools(message) || toolsDiffer.getAsBoolean())
        .takeUntilOther(Mono.create(sink -> exchange.abandonment().onCancel(sink::success)));
  }

  private static boolean isAboutTools(JSONRPCMessage message) {
    return message instanceof JSONRPCNotification notice
        && notice.method().equals(METHOD_NOTIFICATION_TOOLS_LIST_CHANGED);
  }

  private JSONRPCResponse dispatch(
      String method, Object id, Map<String, Object> params, Exchange exchange) {
    McpTransportResponse response = send(method, id, params, exchange);
    if (response instanceof McpTransportResponse.Error refusal) {
      return refusal.response();
    }
    JSONRPCResponse answer = ((McpTransportResponse.Result) response).response();
    return method.equals(METHOD_SERVER_DISCOVER) ? withGuide(answer, exchange) : answer;
  }

  private McpTransportResponse send(
      String method, Object id, Map<String, Object> params, Exchange exchange) {
    return requireNonNull(
        server
            .handleBlocking(exchange.asContext(), new JSONRPCRequest(method, id, params))
            .block());
  }

  /** The SDK holds one guide, and ours follows the endpoint. */
  private JSONRPCResponse withGuide(JSONRPCResponse discovery, Exchange exchange) {
    Map<Object, Object> result = new LinkedHashMap<>((Map<?, ?>) discovery.result());
    String instructions = guide.write(name -> toolbox.offersOperation(exchange.endpoint(), name));
    if (!instructions.isEmpty()) {
      result.put("instructions", instructions);
    }
    return JSONRPCResponse.result(discovery.id(), result);
  }

  private static Map<Object, Object> withoutStatelessFields(JSONRPCResponse response) {
    Map<Object, Object> result = new LinkedHashMap<>((Map<?, ?>) response.result());
    Map<?, ?> meta = new LinkedHashMap<>((Map<?, ?>) requireNonNull(result.get("_meta")));
    meta.remove(McpSchema.MetaKeys.SERVER_INFO);
    result.keySet().removeAll(STATELESS_RESULT_FIELDS);
    if (!meta.isEmpty()) {
      result.put("_meta", meta);
    }
    return result;
  }

  /** No feature asks the client for input. The SDK's default would warn that it has no key. */
  private static final class NoRequestState implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext context, String state) {
      throw new UnsupportedOperationException("Request state needs a key that replicas share");
    }

    @Override
    public @Nullable String open(McpRequestContext context, String sealed) {
      return null;
    }
  }
}
