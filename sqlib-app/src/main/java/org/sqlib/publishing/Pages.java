package org.sqlib.publishing;

import static org.sqlib.publishing.Refusals.badArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.query.ToolDefinition;
import org.sqlib.sparql.NamedNumber;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** A tool's {@code limit} and {@code offset}: the query's outermost named numbers. */
record Pages(
    boolean hasLimit,
    long defaultLimit,
    long maxLimit,
    boolean hasOffset,
    long defaultOffset,
    boolean numbered) {
  static final String LIMIT = "limit";
  static final String OFFSET = "offset";
  static final String PAGE = "page";

  /** A page is held in memory, to learn whether another follows before the headers go out. */
  static final long MAX_PAGE_SIZE = 100_000;

  private static final long USUAL_MAX_LIMIT = 1000;
  private static final long MAX_NUMBER = 999_999_999_999_999L;

  static Pages of(@Nullable SparqlTemplate template, ToolDefinition tool) {
    Long maxLimit = tool.maxLimit();
    Optional<NamedNumber> limit =
        Optional.ofNullable(template).flatMap(SparqlTemplate::outermostLimit);
    Optional<NamedNumber> offset =
        Optional.ofNullable(template).flatMap(SparqlTemplate::outermostOffset);
    boolean hasLimit = limit.isPresent();
    long defaultLimit = limit.map(NamedNumber::defaultValue).orElse(0L);
    if (maxLimit != null && !hasLimit) {
      throw SqlibException.invalid(
          "'maxLimit' needs a named limit in the query, such as LIMIT 00010.");
    }
    long max = maxLimit == null ? Math.max(USUAL_MAX_LIMIT, defaultLimit) : maxLimit;
    boolean hasOffset = offset.isPresent() && template != null && template.isOrdered();
    long ceiling = hasOffset ? Math.max(MAX_PAGE_SIZE, defaultLimit) : MAX_NUMBER;
    if (max < Math.max(1, defaultLimit) || max > ceiling) {
      throw SqlibException.invalid(
          "'maxLimit' must be from %d to %d.".formatted(Math.max(1, defaultLimit), ceiling));
    }
    long defaultOffset = offset.map(NamedNumber::defaultValue).orElse(0L);
    boolean numbered = Boolean.TRUE.equals(tool.numberedPages());
    if (numbered && !(hasLimit && hasOffset)) {
      throw SqlibException.invalid(
          "'numberedPages' needs ORDER BY and named numbers, such as LIMIT 00010 OFFSET 0000.");
    }
    return new Pages(hasLimit, defaultLimit, max, hasOffset, defaultOffset, numbered);
  }

  boolean takes(String name) {
    return (hasLimit && name.equals(LIMIT))
        || (hasOffset && name.equals(OFFSET))
        || (numbered && name.equals(PAGE));
  }

  long limit(JsonNode arguments) {
    return hasLimit ? number(arguments, LIMIT, defaultLimit, 0, maxLimit) : defaultLimit;
  }

  long offset(JsonNode arguments) {
    if (numbered && arguments.hasNonNull(PAGE)) {
      if (arguments.hasNonNull(OFFSET)) {
        throw badArgument("Send either 'page' or 'offset'.").with("parameter", PAGE);
      }
      long size = limit(arguments);
      return (number(arguments, PAGE, 1, 1, MAX_NUMBER / Math.max(1, size)) - 1) * size;
    }
    return hasOffset ? number(arguments, OFFSET, defaultOffset, 0, MAX_NUMBER) : defaultOffset;
  }

  void checkLimit(long limit) {
    if (limit > maxLimit) {
      throw outOfRange(LIMIT, 0, maxLimit);
    }
  }

  private static long number(
      JsonNode arguments, String name, long defaultValue, long min, long max) {
    if (!arguments.hasNonNull(name)) {
      return defaultValue;
    }
    try {
      long value = Long.parseLong(arguments.path(name).asText());
      if (value < min || value > max) {
        throw outOfRange(name, min, max);
      }
      return value;
    } catch (NumberFormatException e) {
      throw outOfRange(name, min, max);
    }
  }

  private static SqlibException outOfRange(String name, long min, long max) {
    return badArgument("'%s': Send a whole number from %d to %d.".formatted(name, min, max))
        .with("parameter", name);
  }
}
