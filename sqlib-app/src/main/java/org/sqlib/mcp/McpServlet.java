package org.sqlib.mcp;

import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;
import static io.modelcontextprotocol.spec.HttpHeaders.PROTOCOL_VERSION;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.sqlib.operation.Problem;
import org.sqlib.rest.Disconnects;
import org.sqlib.rest.Requests;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Streamable HTTP at {@code /mcp} and {@code /mcp/{slug}}, with sessions or stateless. */
final class McpServlet extends HttpServlet {
  /** Stands for a session's notification stream among its requests. No client can name it. */
  private static final Object STREAM = new Object();

  private final Protocol protocol;
  private final Toolbox toolbox;
  private final Sessions sessions;
  private final InFlight inFlight;
  private final Requests requests;
  private final Disconnects disconnects;
  private final NoticeStreams streams;

  McpServlet(
      Protocol protocol,
      Toolbox toolbox,
      Sessions sessions,
      InFlight inFlight,
      Requests requests,
      Disconnects disconnects,
      NoticeStreams streams) {
    this.protocol = protocol;
    this.toolbox = toolbox;
    this.sessions = sessions;
    this.inFlight = inFlight;
    this.requests = requests;
    this.disconnects = disconnects;
    this.streams = streams;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    HttpReply reply = new HttpReply(response);
    JsonNode json = MissingNode.getInstance();
    try {
      HttpCall call = HttpCall.of(request);
      if (request.getMethod().equals("POST")) {
        json = Rpc.parse(requests.body(request));
      }
      toolbox.requireServed(call.caller(), call.endpoint());
      switch (request.getMethod()) {
        case "POST" -> post(call, json, reply);
        case "GET" -> listen(call, reply);
        case "DELETE" -> {
          sessions.end(sessionOnly(call, reply));
          reply.finish(200);
        }
        default -> throw notAllowed(reply, "GET, POST, DELETE");
      }
    } catch (McpException e) {
      reply.finish(status(e.error().code()), Rpc.failure(Rpc.idOf(json), e));
    } catch (RuntimeException e) {
      Problem problem = Problem.of(e);
      reply.finish(problem.status(), Rpc.failure(Rpc.idOf(json), problem));
    } finally {
      if (!request.isAsyncStarted()) {
        reply.release();
      }
    }
  }

  private void post(HttpCall call, JsonNode json, HttpReply reply) throws IOException {
    if (json.isArray()) {
      boolean inSession = call.header(MCP_SESSION_ID) != null;
      Session session = inSession ? session(call) : null;
      Batch.check(json, session == null ? null : session.handshake());
      List<JSONRPCResponse> responses =
          Batch.answer(json, message -> answer(call, message, requireNonNull(session)));
      if (responses.isEmpty()) {
        reply.finish(202);
      } else {
        reply.finish(200, responses);
      }
      return;
    }
    Rpc.Message message = Rpc.read(json);
    if (message.isHandshake()) {
      initialize(call, message, reply);
    } else if (Revisions.isStateless(message.revision())
        || Revisions.isStateless(call.header(PROTOCOL_VERSION))) {
      postStateless(call, message, reply);
    } else {
      postInSession(call, message, reply);
    }
  }

  private void postInSession(HttpCall call, Rpc.Message message, HttpReply reply)
      throws IOException {
    Optional<JSONRPCResponse> response = answer(call, message, session(call));
    if (response.isPresent()) {
      reply.finish(200, response.get());
    } else if (message.id() == null) {
      reply.finish(202);
    } else {
      // A cancelled request gets no answer, which only an empty event stream can express.
      reply.beat();
    }
  }

  private void initialize(HttpCall call, Rpc.Message message, HttpReply reply) throws IOException {
    if (call.header(MCP_SESSION_ID) != null) {
      session(call);
      throw Rpc.invalid("This session is initialized. For a new one, send no Mcp-Session-Id.");
    }
    Handshake handshake = Handshake.read(message.params());
    JSONRPCResponse welcome =
        protocol.initialize(requireNonNull(message.id()), handshake, call.newExchange());
    Session session = sessions.open(call.owner(), call.endpoint(), handshake);
    reply.setHeader(MCP_SESSION_ID, session.id().toString());
    reply.finish(200, welcome);
  }

  private Optional<JSONRPCResponse> answer(HttpCall call, Rpc.Message message, Session session) {
    Object id = message.id();
    if (id == null) {
      Object cancelled = message.cancelledId();
      if (cancelled != null) {
        sessions.cancel(session, cancelled);
      }
      return Optional.empty();
    }
    Exchange exchange = call.newExchange();
    inFlight.add(session.id(), id, exchange);
    try {
      // In these revisions a lost connection is not a cancellation.
      JSONRPCResponse response =
          watched(
              call,
              exchange::abandon,
              () -> protocol.answer(message, session.handshake(), exchange));
      return exchange.isCancelled() ? Optional.empty() : Optional.of(response);
    } finally {
      inFlight.remove(session.id(), id, exchange);
    }
  }

  private void postStateless(HttpCall call, Rpc.Message message, HttpReply reply)
      throws IOException {
    if (message.id() == null) {
      Revisions.requireSupported(call.header(PROTOCOL_VERSION));
      reply.finish(202);
      return;
    }
    call.requireHeadersMirror(message);
    Exchange exchange = call.newExchange();
    if (message.method().equals(McpSchema.METHOD_SUBSCRIPTIONS_LISTEN)) {
      streams.open(call.request(), reply, exchange, protocol.listen(message, exchange), () -> true);
      return;
    }
    JSONRPCResponse response =
        watched(call, exchange::cancel, () -> protocol.answer(message, exchange));
    reply.finish(response.error() == null ? 200 : status(response.error().code()), response);
  }

  private JSONRPCResponse watched(
      HttpCall call, Runnable onHangUp, Supplier<JSONRPCResponse> work) {
    try (Disconnects.Watch watch = disconnects.watch(call.request())) {
      watch.cancellation().onCancel(onHangUp);
      return work.get();
    }
  }

  private void listen(HttpCall call, HttpReply reply) {
    Session session = sessionOnly(call, reply);
    if (!call.acceptsEvents()) {
      throw new SqlibException(
          ErrorCode.NOT_ACCEPTABLE, "GET opens an event stream. Send Accept: text/event-stream.");
    }
    Exchange exchange = call.newExchange();
    var notices = protocol.listen(session.handshake(), exchange);
    // A notice goes to one stream only, so the newest replaces the last.
    inFlight.cancel(session.id(), STREAM);
    inFlight.add(session.id(), STREAM, exchange);
    exchange.abandonment().onCancel(() -> inFlight.remove(session.id(), STREAM, exchange));
    streams.open(call.request(), reply, exchange, notices, () -> sessions.isOpen(session));
  }

  /** The session of a GET or DELETE, which the stateless revision does not have. */
  private Session sessionOnly(HttpCall call, HttpReply reply) {
    if (Revisions.STATELESS.equals(call.header(PROTOCOL_VERSION))) {
      throw notAllowed(reply, "POST");
    }
    return session(call);
  }

  private Session session(HttpCall call) {
    Revisions.requireSupported(call.header(PROTOCOL_VERSION));
    return sessions.require(call.header(MCP_SESSION_ID), call.owner(), call.endpoint());
  }

  private static SqlibException notAllowed(HttpReply reply, String allowed) {
    reply.setHeader("Allow", allowed);
    return new SqlibException(ErrorCode.METHOD_NOT_ALLOWED, "Use " + allowed + ".");
  }

  private static int status(int errorCode) {
    return switch (errorCode) {
      case ErrorCodes.METHOD_NOT_FOUND -> 404;
      case ErrorCodes.INTERNAL_ERROR -> 500;
      default -> 400;
    };
  }
}
