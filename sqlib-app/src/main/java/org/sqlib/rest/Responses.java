package org.sqlib.rest;

import com.google.common.base.Throwables;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EofException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Download;
import org.sqlib.operation.Negotiable;
import org.sqlib.operation.Problem;
import org.sqlib.operation.Revisioned;
import org.sqlib.results.ResultFormat;
import org.sqlib.spi.SqlibException;

/** Writes what an operation returned, or how it failed. */
public final class Responses {
  private static final Logger LOG = LoggerFactory.getLogger(Responses.class);
  private static final List<String> HEADERS_OF_A_SUCCESS =
      List.of("ETag", "Link", "Next-Offset", "Location", "Content-Disposition", "Cache-Control");

  private Responses() {}

  /** Streams an {@link Answer} or a {@link Download}, and writes anything else as JSON. */
  public static void send(HttpServletRequest request, HttpServletResponse response, Object outcome)
      throws IOException {
    String accept = request.getHeader("Accept");
    Object body =
        outcome instanceof Negotiable negotiable
            ? negotiable.as(Objects.requireNonNullElse(accept, "")).orElse(outcome)
            : outcome;
    if (body instanceof Answer answer) {
      try (answer) {
        send(response, answer, ResultFormat.negotiate(accept, answer.result()));
      }
    } else if (body instanceof Download download) {
      response.setContentType(download.mediaType());
      // Users' XML or HTML must not run as a page of this origin.
      response.setHeader("Content-Security-Policy", "sandbox");
      download.content().writeTo(response.getOutputStream());
    } else {
      if (body instanceof Revisioned revisioned) {
        response.setHeader("ETag", "\"" + revisioned.revision() + "\"");
      }
      response.setContentType("application/json");
      Json.MAPPER.writeValue(response.getOutputStream(), body);
    }
  }

  /** Streams an answer, which the caller closes. */
  public static void send(HttpServletResponse response, Answer answer, ResultFormat format)
      throws IOException {
    response.setContentType(format.contentType());
    response.addHeader("Vary", "Accept");
    // Saying the size makes Jetty fill its whole buffer, so that a short answer is one packet.
    response.setBufferSize(response.getBufferSize());
    format.write(answer.result(), answer.prefixes(), response.getOutputStream());
  }

  /**
   * Before the first byte has left, this answers with the error. After it, it breaks the
   * connection, so that no client in any format can take a part for the whole.
   */
  public static void fail(
      HttpServletRequest request, HttpServletResponse response, Throwable failure)
      throws IOException {
    if (callerLeft(failure)) {
      abort(request, failure);
      return;
    }
    Problem problem =
        Problem.of(
            failure instanceof HttpException malformed
                ? SqlibException.invalid("The request is malformed: " + malformed.getReason())
                : failure);
    if (response.isCommitted()) {
      LOG.warn("Broke off an answer: {}", problem.body().path("detail").asText());
      abort(request, failure);
      return;
    }
    response.resetBuffer();
    HEADERS_OF_A_SUCCESS.forEach(name -> response.setHeader(name, null));
    response.setContentLengthLong(-1);
    response.setStatus(problem.status());
    response.setContentType(null);
    response.setContentType(Problem.MEDIA_TYPE);
    if (problem.status() == HttpServletResponse.SC_SERVICE_UNAVAILABLE) {
      response.setHeader("Retry-After", "1");
    }
    Json.MAPPER.writeValue(response.getOutputStream(), problem.body());
  }

  private static boolean callerLeft(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .takeWhile(cause -> !(cause instanceof SqlibException))
        .anyMatch(cause -> cause instanceof EofException || cause instanceof TimeoutException);
  }

  private static void abort(HttpServletRequest request, Throwable failure) throws IOException {
    ServletContextRequest jetty = ServletContextRequest.getServletContextRequest(request);
    // HTTP/1.0 has no chunks, and there only a reset tells a broken body from a finished one.
    if (jetty.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_0
        && Sockets.of(request).getTransport() instanceof SocketChannel channel
        && channel.isOpen()) {
      channel.setOption(StandardSocketOptions.SO_LINGER, 0);
      channel.close();
    }
    jetty.getServletChannel().abort(new EofException(failure));
  }
}
