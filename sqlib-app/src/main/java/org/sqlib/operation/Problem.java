package org.sqlib.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** A failure as every door reports it. */
public record Problem(int status, ObjectNode body) {
  public static final String MEDIA_TYPE = "application/problem+json";

  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

  /** An unexpected failure is logged, and the caller learns only its log id. */
  public static Problem of(Throwable failure) {
    SqlibException error = classify(failure);
    ObjectNode body = Json.object();
    body.put("status", error.code().status());
    body.put("code", error.code().wireName());
    body.put("detail", error.detail());
    error.fields().forEach((name, value) -> body.set(name, Json.tree(value)));
    return new Problem(error.code().status(), body);
  }

  private static SqlibException classify(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SqlibException known) {
        if (known.getCause() != null
            && (known.code() == ErrorCode.BACKEND_FAILED || known.code() == ErrorCode.INTERNAL)) {
          LOG.warn(known.detail(), known.getCause());
        }
        return known;
      }
    }
    if (failure instanceof StackOverflowError) {
      return new SqlibException(ErrorCode.TOO_LARGE, "The input is nested too deeply to handle.");
    }
    if (failure instanceof OutOfMemoryError) {
      LOG.error("Out of memory. Raise -Xmx in JAVA_OPTS, or lower the limits.", failure);
      return new SqlibException(
          ErrorCode.OVERLOADED, "The server is short of memory. Send less, or try again shortly.");
    }
    String logId = UUID.randomUUID().toString();
    LOG.error("Unexpected failure {}", logId, failure);
    return new SqlibException(
        ErrorCode.INTERNAL, "sqlib failed unexpectedly. The log has more under " + logId + ".");
  }
}
