package org.sqlib.spi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one error type; each door renders it. The detail is shown to the caller, so it says what to
 * send instead and holds no secret. The cause is only logged.
 */
public final class SqlibException extends RuntimeException {
  private final ErrorCode code;
  private final String detail;
  private final transient Map<String, Object> fields = new LinkedHashMap<>();

  public SqlibException(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  public SqlibException(ErrorCode code, String detail, @Nullable Throwable cause) {
    super(detail, cause);
    this.code = code;
    this.detail = detail;
  }

  public static SqlibException invalid(String detail) {
    return new SqlibException(ErrorCode.INVALID_INPUT, detail);
  }

  /** Text that does not parse. Lines and columns count from 1. */
  public static SqlibException syntax(String detail, long line, long column) {
    return new SqlibException(ErrorCode.SYNTAX_ERROR, detail)
        .with("line", line)
        .with("column", column);
  }

  /** Adds a field to the error as the caller sees it. */
  public SqlibException with(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  /** The same error, with the place where it arose put before its detail. */
  public SqlibException in(String place) {
    SqlibException placed = new SqlibException(code, place + ": " + detail, getCause());
    placed.fields.putAll(fields);
    return placed;
  }

  public ErrorCode code() {
    return code;
  }

  public String detail() {
    return detail;
  }

  public Map<String, Object> fields() {
    return Collections.unmodifiableMap(fields);
  }
}
