package org.sqlib.mcp;

import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;
import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.operation.Call;
import org.sqlib.rest.Requests;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** What an HTTP request says around its JSON-RPC message. */
record HttpCall(HttpServletRequest request, Caller caller, Endpoint endpoint) {
  private static final Set<String> UNVERIFIED_IDS = Set.of(Caller.LOCAL.id(), "anonymous");

  static HttpCall of(HttpServletRequest request) {
    if (request.getMethod().equals("POST")
        && !Requests.mediaType(request).equals("application/json")) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED_MEDIA_TYPE, "Send Content-Type: application/json.");
    }
    Caller caller = (Caller) requireNonNull(request.getAttribute(Caller.ATTRIBUTE));
    return new HttpCall(
        request, caller, Endpoint.of(request.getPathInfo(), Requests.parameters(request)));
  }

  @Nullable String header(String name) {
    return request.getHeader(name);
  }

  boolean acceptsEvents() {
    String accept = header("Accept");
    return accept == null || accept.contains(HttpReply.EVENT_STREAM) || accept.contains("*/*");
  }

  /** Who may use a session. Where nobody is verified, the credential itself tells callers apart. */
  String owner() {
    boolean verified = !UNVERIFIED_IDS.contains(caller.id());
    return verified ? "caller " + caller.id() : "credential " + header("Authorization");
  }

  Exchange newExchange() {
    Call call = Requests.call(request, Map.of(), new Cancellation());
    return Exchange.start(caller, endpoint, call.traceHeaders());
  }

  /** A proxy may route a stateless request by its headers, so they must say what the body does. */
  void requireHeadersMirror(Rpc.Message message) {
    if (message.revision() == null) {
      Revisions.requireSupported(header(PROTOCOL_VERSION));
      throw McpException.invalidParams(
          "params._meta must hold " + McpSchema.MetaKeys.PROTOCOL_VERSION + ".");
    }
    requireHeader(PROTOCOL_VERSION, message.revision());
    Revisions.requireSupported(message.revision());
    requireHeader("Mcp-Method", message.method());
    String name =
        switch (message.method()) {
          case McpSchema.METHOD_TOOLS_CALL, McpSchema.METHOD_PROMPTS_GET ->
              message.params().path("name").textValue();
          case McpSchema.METHOD_RESOURCES_READ -> message.params().path("uri").textValue();
          default -> null;
        };
    if (name != null) {
      requireHeader("Mcp-Name", name);
    }
  }

  private void requireHeader(String name, String expected) {
    List<String> values = Collections.list(request.getHeaders(name));
    boolean matches =
        values.size() == 1
            && expected.equals(
                name.equals("Mcp-Name")
                    ? McpHeaderDecoder.decodeValue(values.get(0))
                    : values.get(0));
    if (!matches) {
      throw new McpException(
          McpSchema.ErrorCodes.HEADER_MISMATCH,
          "Send the header " + name + " once, with the value that the body has.");
    }
  }
}
