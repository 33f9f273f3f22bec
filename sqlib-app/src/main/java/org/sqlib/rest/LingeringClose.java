package org.sqlib.rest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.MetaData;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Components;
import org.eclipse.jetty.server.HttpStream;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Lets an early answer reach a caller who is still sending. Closing a socket with bytes unread
 * resets it, and the caller sees the reset in place of the answer (RFC 9112, section 9.6). So what
 * still comes is thrown away until the caller closes, for at most the connector's idle timeout.
 */
final class LingeringClose extends HttpStream.Wrapper {
  private static final int BUFFER_BYTES = 64 * 1024;

  /** After these, a quick sender gives its thread to whoever is waiting. */
  private static final int READS_IN_A_TURN = 64;

  private final EndPoint endPoint;
  private final Components components;
  private volatile boolean answered;

  private LingeringClose(HttpStream stream, Request request) {
    super(stream);
    endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
    components = request.getComponents();
  }

  static void applyTo(Request request) {
    request.addHttpStreamWrapper(
        stream -> stream instanceof LingeringClose ? stream : new LingeringClose(stream, request));
  }

  @Override
  public void send(
      MetaData.Request request,
      MetaData.@Nullable Response response,
      boolean last,
      ByteBuffer content,
      Callback callback) {
    if (response != null && response.getStatus() >= 200) {
      // If some is left, this makes the answer say that the connection cannot be used again.
      consumeAvailable();
    }
    answered = last;
    super.send(request, response, last, content, callback);
  }

  @Override
  public void succeeded() {
    lingerBefore(super::succeeded);
  }

  /** To Jetty, a body that was not read to its end is a failure, however it was answered. */
  @Override
  public void failed(Throwable failure) {
    lingerBefore(() -> super.failed(failure));
  }

  private void lingerBefore(Runnable end) {
    if (!answered || !endPoint.isOutputShutdown() || !endPoint.isOpen()) {
      end.run();
      return;
    }
    var deadline =
        components
            .getScheduler()
            .schedule(endPoint::close, endPoint.getIdleTimeout(), TimeUnit.MILLISECONDS);
    discard(
        () -> {
          deadline.cancel();
          end.run();
        });
  }

  private void discard(Runnable done) {
    var buffer = components.getByteBufferPool().acquire(BUFFER_BYTES, true);
    try {
      int filled;
      int reads = 0;
      do {
        BufferUtil.clear(buffer.getByteBuffer());
        filled = endPoint.fill(buffer.getByteBuffer());
      } while (filled > 0 && ++reads < READS_IN_A_TURN);
      if (filled > 0) {
        components.getExecutor().execute(() -> discard(done));
      } else if (filled < 0
          || !endPoint.tryFillInterested(Callback.from(() -> discard(done), ended -> done.run()))) {
        done.run();
      }
    } catch (IOException | RejectedExecutionException ended) {
      done.run();
    } finally {
      buffer.release();
    }
  }
}
