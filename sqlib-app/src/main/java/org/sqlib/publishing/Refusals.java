package org.sqlib.publishing;

import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The two ways in which a tool turns a call down. */
final class Refusals {
  private Refusals() {}

  static SqlibException badArgument(String detail) {
    return new SqlibException(ErrorCode.INVALID_ARGUMENT, detail);
  }

  static SqlibException forbidden(String detail) {
    return new SqlibException(ErrorCode.FORBIDDEN, detail);
  }
}
