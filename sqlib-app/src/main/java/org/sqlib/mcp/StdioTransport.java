package org.sqlib.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** One client on a pair of streams, a message to a line. Requests run beside each other. */
final class StdioTransport {
  private static final int THREADS = 16;
  private static final int MAX_WAITING = 1024;

  private final Protocol protocol;
  private final long maxLineBytes;
  private final OutputStream out;
  private final InFlight requests = new InFlight();
  private final InFlight subscriptions = new InFlight();
  private final ExecutorService workers =
      new ThreadPoolExecutor(
          THREADS, THREADS, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING));
  private @Nullable Handshake handshake;

  StdioTransport(Protocol protocol, OutputStream out, long maxLineBytes) {
    this.protocol = protocol;
    this.maxLineBytes = maxLineBytes;
    this.out = out;
  }

  /** Returns when the input has ended and every request has its answer. */
  void serve(InputStream input) throws IOException {
    try {
      InputStream in = new BufferedInputStream(input);
      Line line;
      do {
        line = new Line(in);
        receive(line);
        line.close();
      } while (!line.wasLast());
    } finally {
      subscriptions.cancelAll(this);
      workers.shutdown();
      Uninterruptibles.awaitTerminationUninterruptibly(workers);
    }
  }

  private void receive(Line line) throws IOException {
    byte[] start = line.readNBytes(Ints.saturatedCast(maxLineBytes + 1));
    if (start.length == 0) {
      return;
    }
    JsonNode json;
    try {
      if (start.length > maxLineBytes) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE,
            "A message takes at most " + maxLineBytes + " bytes (limits.requestSize).");
      }
      json = Rpc.parse(new ByteArrayInputStream(start));
    } catch (RuntimeException e) {
      // Here only the id ties an error to its request, and without it the client waits for ever.
      send(
          Rpc.failure(Rpc.idIn(new SequenceInputStream(new ByteArrayInputStream(start), line)), e));
      return;
    }
    receive(json);
  }

  private void receive(JsonNode json) {
    try {
      if (json.isArray()) {
        receiveBatch(json);
      } else {
        receive(Rpc.read(json));
      }
    } catch (RejectedExecutionException e) {
      var overload = new SqlibException(ErrorCode.OVERLOADED, "Too many requests are waiting.");
      send(Rpc.failure(Rpc.idOf(json), overload));
    } catch (RuntimeException e) {
      send(Rpc.failure(Rpc.idOf(json), e));
    }
  }

  private void receive(Rpc.Message message) {
    Object id = message.id();
    Handshake settled = handshake;
    Exchange exchange = newExchange();
    if (id == null) {
      notice(message);
    } else if (message.isHandshake() && settled == null) {
      Handshake agreed = Handshake.read(message.params());
      JSONRPCResponse welcome = protocol.initialize(id, agreed, exchange);
      handshake = agreed;
      subscriptions.add(this, agreed, exchange);
      // Holding the output keeps a notice from coming before the answer.
      synchronized (out) {
        protocol.listen(agreed, exchange).subscribe(this::send);
        send(welcome);
      }
    } else if (Revisions.isStateless(message.revision())) {
      if (message.method().equals(McpSchema.METHOD_SUBSCRIPTIONS_LISTEN)) {
        var messages = protocol.listen(message, exchange);
        subscriptions.cancel(this, id);
        subscriptions.add(this, id, exchange);
        messages.doFinally(end -> subscriptions.remove(this, id, exchange)).subscribe(this::send);
      } else {
        start(id, exchange, () -> protocol.answer(message, exchange));
      }
    } else if (settled != null) {
      start(id, exchange, () -> protocol.answer(message, settled, exchange));
    } else if (message.method().equals("ping")) {
      send(JSONRPCResponse.result(id, Map.of()));
    } else {
      throw Rpc.invalid(
          "Send initialize first, or name revision " + Revisions.STATELESS + " in params._meta.");
    }
  }

  private void notice(Rpc.Message message) {
    Object cancelled = message.cancelledId();
    if (cancelled != null && !requests.cancel(this, cancelled)) {
      subscriptions.cancel(this, cancelled);
    }
  }

  private void start(Object id, Exchange exchange, Supplier<JSONRPCResponse> work) {
    // Registered on the reading thread, so that a cancellation on the next line finds it.
    requests.add(this, id, exchange);
    try {
      workers.execute(() -> finish(id, exchange, work).ifPresent(this::send));
    } catch (RejectedExecutionException e) {
      requests.remove(this, id, exchange);
      throw e;
    }
  }

  private Optional<JSONRPCResponse> finish(
      Object id, Exchange exchange, Supplier<JSONRPCResponse> work) {
    try {
      return Optional.of(work.get()).filter(response -> !exchange.isCancelled());
    } catch (RuntimeException e) {
      return Optional.of(Rpc.failure(id, e));
    } finally {
      requests.remove(this, id, exchange);
    }
  }

  private void receiveBatch(JsonNode messages) {
    Handshake settled = handshake;
    Batch.check(messages, settled);
    workers.execute(
        () -> {
          List<JSONRPCResponse> responses =
              Batch.answer(messages, message -> answerInBatch(message, requireNonNull(settled)));
          if (!responses.isEmpty()) {
            send(responses);
          }
        });
  }

  private Optional<JSONRPCResponse> answerInBatch(Rpc.Message message, Handshake settled) {
    Object id = message.id();
    if (id == null) {
      notice(message);
      return Optional.empty();
    }
    Exchange exchange = newExchange();
    requests.add(this, id, exchange);
    return finish(id, exchange, () -> protocol.answer(message, settled, exchange));
  }

  private static Exchange newExchange() {
    return Exchange.start(Caller.LOCAL, Endpoint.ROOT, Map.of());
  }

  private void send(Object message) {
    try {
      byte[] json = Rpc.MAPPER.writeValueAsBytes(message);
      synchronized (out) {
        out.write(json);
        out.write('\n');
        out.flush();
      }
    } catch (IOException clientIsGone) {
      requests.cancelAll(this);
    }
  }
}
