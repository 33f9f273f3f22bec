package org.sqlib.operation;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.function.Function;

/** One page of a list. */
public record Page<T>(
    List<T> items, long total, int limit, int offset, @JsonProperty("has_more") boolean hasMore) {

  public static <T> Page<T> of(List<T> items, long total, Paging paging) {
    boolean hasMore = (long) paging.offset() + items.size() < total;
    return new Page<>(items, total, paging.limit(), paging.offset(), hasMore);
  }

  /** The requested page of a list that is held whole. */
  public static <T> Page<T> within(List<T> all, Paging paging) {
    return of(
        all.stream().skip(paging.offset()).limit(paging.limit()).toList(), all.size(), paging);
  }

  public <U> Page<U> map(Function<T, U> mapper) {
    return new Page<>(items.stream().map(mapper).toList(), total, limit, offset, hasMore);
  }
}
