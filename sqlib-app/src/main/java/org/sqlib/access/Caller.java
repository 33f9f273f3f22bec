package org.sqlib.access;

import java.util.Map;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Who is calling, and what they may do.
 *
 * @param id the same on every request of one user or key
 * @param claims the claims of the caller's token
 * @param readOnly whether the door they came through forbids every write
 */
public record Caller(String id, Map<String, Object> claims, Grants grants, boolean readOnly) {
  /** The request attribute that holds the caller of an HTTP request. */
  public static final String ATTRIBUTE = Caller.class.getName();

  /** Every caller while auth is disabled, and the operator's own commands. */
  public static final Caller LOCAL = new Caller("local", Map.of(), Grants.ALL, false);

  public Caller asReadOnly() {
    return new Caller(id, claims, grants, true);
  }

  public void requireWritable() {
    if (readOnly) {
      throw new SqlibException(ErrorCode.FORBIDDEN, "This call would write, and may only read.");
    }
  }

  public void requireAdministrator(String action) {
    if (!grants.isAdministrator()) {
      throw new SqlibException(ErrorCode.FORBIDDEN, "Only an administrator may " + action + ".");
    }
  }
}
