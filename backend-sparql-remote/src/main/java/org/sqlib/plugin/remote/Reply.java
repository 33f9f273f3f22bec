package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.core5.function.Supplier;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.SqlibException;

/** A response being read, and the judge of whether it was whole: status 200 does not say so. */
final class Reply implements AutoCloseable {
  private static final int MAX_MESSAGE_BYTES = 64 * 1024;

  private final HttpPost request;
  private final ClassicHttpResponse response;
  private final Failures failures;
  private final Cancellation cancellation;
  private final Body body;
  private final @Nullable Supplier<List<? extends Header>> trailers;

  Reply(
      HttpPost request, ClassicHttpResponse response, Failures failures, Cancellation cancellation)
      throws IOException {
    this.request = request;
    this.response = response;
    this.failures = failures;
    this.cancellation = cancellation;
    HttpEntity entity = response.getEntity();
    trailers = entity == null ? null : entity.getTrailers();
    body =
        entity == null
            ? new Body(InputStream.nullInputStream(), null)
            : new Body(entity.getContent(), entity.getContentEncoding());
  }

  HttpRequest request() {
    return request;
  }

  int status() {
    return response.getCode();
  }

  @Nullable String header(String name) {
    Header header = response.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  /** In lower case, without parameters; empty if the server gave none. */
  String mediaType() {
    String type = Objects.requireNonNullElse(header(HttpHeaders.CONTENT_TYPE), "");
    int parameters = type.indexOf(';');
    return (parameters < 0 ? type : type.substring(0, parameters)).strip().toLowerCase(Locale.ROOT);
  }

  InputStream body() {
    return body;
  }

  /** As much of the start of the body as arrives, for a message. */
  String text() {
    body.skipUpTo(Body.REMEMBERED_BYTES / 2);
    cancellation.throwIfCancelled();
    return body.latestText();
  }

  /** Refuses the partial result that Virtuoso returns when its time is up. */
  void requireNotPartial() {
    String state = Objects.requireNonNullElse(header("X-SQL-State"), "00000");
    if (!state.equals("00000")) {
      String said = state + " " + Objects.requireNonNullElse(header("X-SQL-Message"), "");
      throw failures.quotingStart(state.equals("S1TAT"), "gave only part of its answer", said);
    }
    if (status() == 206 && header(RowCap.HEADER) == null) {
      throw failures.because("gave only part of its answer (status 206)");
    }
  }

  SqlibException failure(String what) {
    return failures.because(what);
  }

  SqlibException unexpectedType(String wanted) {
    String what = "answered with '%s' where %s was asked for".formatted(mediaType(), wanted);
    return failures.quotingStart(false, what, text());
  }

  void throwIfCancelled() {
    cancellation.throwIfCancelled();
  }

  /** Reads to the very end, where a failure may yet be reported. This frees the connection. */
  void finish() throws IOException {
    if (!body.hasEnded()) {
      body.transferTo(OutputStream.nullOutputStream());
    }
    SqlibException reported = failureInTrailers();
    if (reported != null) {
      throw reported;
    }
  }

  /** The error for a body that could not be read, carrying whatever the server appended to it. */
  SqlibException broken(Exception cause) {
    cancellation.throwIfCancelled();
    if (cause instanceof SqlibException known) {
      return known;
    }
    body.skipUpTo(MAX_MESSAGE_BYTES);
    cancellation.throwIfCancelled();
    SqlibException reported = failureInTrailers();
    if (reported != null) {
      return reported;
    }
    IOException loss = body.loss();
    if (loss instanceof SocketTimeoutException) {
      return failures.ofConnection("broke off its answer", loss);
    }
    if (loss != null) {
      return failures.quotingEnd(
          "broke off its answer (" + loss.getMessage() + "), which ends", body.latestText());
    }
    if (!body.hasEnded()) {
      String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
      return failures.quotingStart(false, "sent an answer that is garbled", reason);
    }
    return failures.quotingEnd(
        "sent an answer that is cut short or garbled, and ends", body.latestText());
  }

  /** Drops the connection unless the body was read to its end, so that the server stops too. */
  @Override
  public void close() {
    if (!body.hasEnded()) {
      request.cancel();
    }
    body.release();
  }

  /** Neptune reports the outcome after the body. */
  private @Nullable SqlibException failureInTrailers() {
    String status = trailer("X-Neptune-Status");
    if (status.isEmpty() || status.startsWith("2")) {
      return null;
    }
    String said = status + " " + decode(trailer("X-Neptune-Detail"));
    return failures.quotingStart(Failures.mentionsTimeout(said), "failed while answering", said);
  }

  private String trailer(String name) {
    List<? extends Header> received = trailers == null ? null : trailers.get();
    for (Header trailer : Objects.requireNonNullElse(received, List.<Header>of())) {
      if (trailer.getName().equalsIgnoreCase(name)) {
        return trailer.getValue();
      }
    }
    return "";
  }

  private static String decode(String urlEncoded) {
    try {
      return URLDecoder.decode(urlEncoded, UTF_8);
    } catch (IllegalArgumentException e) {
      return urlEncoded;
    }
  }
}
