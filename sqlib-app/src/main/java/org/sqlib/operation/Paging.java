package org.sqlib.operation;

import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/** Which page of a list a caller asks for. */
public record Paging(int limit, int offset) {
  public static final int DEFAULT_LIMIT = 50;
  public static final int MAX_LIMIT = 200;

  /** The input of a list that has no filters. */
  public record Request(@Nullable Integer limit, @Nullable Integer offset) {
    public Paging paging() {
      return of(limit, offset);
    }
  }

  public static Paging of(@Nullable Integer limit, @Nullable Integer offset) {
    if (limit != null && (limit < 1 || limit > MAX_LIMIT)) {
      throw SqlibException.invalid("limit must be from 1 to " + MAX_LIMIT + ".");
    }
    if (offset != null && offset < 0) {
      throw SqlibException.invalid("offset must be 0 or more.");
    }
    return new Paging(limit == null ? DEFAULT_LIMIT : limit, offset == null ? 0 : offset);
  }
}
