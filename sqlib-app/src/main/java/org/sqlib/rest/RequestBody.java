package org.sqlib.rest;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.sqlib.limits.Headroom;
import org.sqlib.limits.MemoryClaim;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** A request's body without its gzip. Too many bytes or a broken stream is the caller's error. */
final class RequestBody extends ProxyInputStream {
  /** Parsing makes a body about this much larger. */
  private static final int GROWTH = 8;

  private final long limit;
  private final String setting;
  private long count;

  private RequestBody(InputStream in, long limit, String setting) {
    super(in);
    this.limit = limit;
    this.setting = setting;
  }

  static InputStream open(HttpServletRequest request, long limit, String setting)
      throws IOException {
    if (request.getContentLengthLong() > limit) {
      throw tooLarge(limit, setting);
    }
    String encoding = Objects.requireNonNullElse(request.getHeader("Content-Encoding"), "identity");
    InputStream sent = new RequestBody(request.getInputStream(), limit, setting);
    return switch (encoding.toLowerCase(Locale.ROOT)) {
      case "identity" -> sent;
      case "gzip", "x-gzip" -> new RequestBody(gunzip(sent), limit, setting);
      default ->
          throw new SqlibException(
              ErrorCode.UNSUPPORTED_MEDIA_TYPE, "Send the body plain, or as gzip.");
    };
  }

  /** For a body that stays in memory until the request is answered. */
  static InputStream held(InputStream body) {
    return new ProxyInputStream(Headroom.watch(body)) {
      @Override
      protected void afterRead(int bytes) {
        MemoryClaim.hold((long) GROWTH * Math.max(0, bytes));
      }
    };
  }

  private static InputStream gunzip(InputStream in) {
    try {
      // Commons Compress reads every member of a joined file; the JDK may stop after the first.
      return GzipCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    } catch (IOException e) {
      throw SqlibException.invalid("Content-Encoding says gzip, but the body is not gzip.");
    }
  }

  @Override
  protected void afterRead(int bytes) {
    count += Math.max(0, bytes);
    if (count > limit) {
      throw tooLarge(limit, setting);
    }
  }

  @Override
  protected void handleIOException(IOException e) {
    throw new SqlibException(
        ErrorCode.INVALID_INPUT, "The body is cut short or damaged. Send it again.", e);
  }

  private static SqlibException tooLarge(long limit, String setting) {
    return new SqlibException(
        ErrorCode.TOO_LARGE, "The body may be at most %d bytes (%s).".formatted(limit, setting));
  }
}
