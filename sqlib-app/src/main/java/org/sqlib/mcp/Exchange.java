package org.sqlib.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.Map;
import org.sqlib.access.Caller;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * What a transport knows of one request.
 *
 * @param cancellation fires when the client cancels the request
 * @param abandonment fires then too, and also when the answer can no longer be delivered
 */
record Exchange(
    Caller caller,
    Endpoint endpoint,
    Map<String, String> traceHeaders,
    Cancellation cancellation,
    Cancellation abandonment) {

  private static final String KEY = Exchange.class.getName();

  static Exchange start(Caller caller, Endpoint endpoint, Map<String, String> traceHeaders) {
    Cancellation cancellation = new Cancellation();
    return new Exchange(caller, endpoint, traceHeaders, cancellation, cancellation.child());
  }

  static Exchange of(McpRequestContext context) {
    return (Exchange) context.transportContext().get(KEY);
  }

  McpTransportContext asContext() {
    return McpTransportContext.create(Map.of(KEY, this));
  }

  void cancel() {
    cancellation.cancel(new SqlibException(ErrorCode.CANCELLED, "The client cancelled the call."));
  }

  void abandon() {
    abandonment.cancel(new SqlibException(ErrorCode.CANCELLED, "The client went away."));
  }

  boolean isCancelled() {
    return cancellation.signal().get();
  }
}
