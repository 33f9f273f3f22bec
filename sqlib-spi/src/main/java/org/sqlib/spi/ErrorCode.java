package org.sqlib.spi;

import java.util.Locale;

/** Why a call failed, whose fault that is, and the HTTP status that says so. */
public enum ErrorCode {
  INVALID_INPUT(400, Fault.CALLER),
  SYNTAX_ERROR(400, Fault.CALLER),
  INVALID_ARGUMENT(400, Fault.CALLER),
  UNSUPPORTED(400, Fault.CALLER),
  READ_ONLY_BACKEND(400, Fault.CALLER),
  UNAUTHENTICATED(401, Fault.CALLER),
  FORBIDDEN(403, Fault.CALLER),
  NOT_FOUND(404, Fault.CALLER),
  METHOD_NOT_ALLOWED(405, Fault.CALLER),
  NOT_ACCEPTABLE(406, Fault.CALLER),
  CONFLICT(409, Fault.CALLER),
  STILL_REFERENCED(409, Fault.CALLER),
  CANCELLED(409, Fault.CALLER),
  STALE(412, Fault.CALLER),
  TOO_LARGE(413, Fault.LIMIT),
  UNSUPPORTED_MEDIA_TYPE(415, Fault.CALLER),
  RATE_LIMITED(429, Fault.LIMIT),
  INTERNAL(500, Fault.SQLIB),
  BACKEND_FAILED(502, Fault.BACKEND),
  OVERLOADED(503, Fault.LIMIT),
  UNAVAILABLE(503, Fault.SQLIB),
  DEADLINE_EXCEEDED(504, Fault.LIMIT);

  /** Who can put an error right. */
  public enum Fault {
    CALLER,
    BACKEND,
    LIMIT,
    SQLIB
  }

  private final int status;
  private final Fault fault;

  ErrorCode(int status, Fault fault) {
    this.status = status;
    this.fault = fault;
  }

  public int status() {
    return status;
  }

  public Fault fault() {
    return fault;
  }

  /** The {@code code} that callers see. */
  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
