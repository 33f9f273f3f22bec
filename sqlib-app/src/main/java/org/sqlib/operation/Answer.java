package org.sqlib.operation;

import java.util.Map;
import org.sqlib.spi.QueryResult;

/**
 * A running query's result on its way to a door, which picks the format, streams it and closes it.
 *
 * @param prefixes those of the query, for formats that shorten IRIs
 */
public record Answer(QueryResult result, Map<String, String> prefixes) implements AutoCloseable {
  @Override
  public void close() {
    result.close();
  }
}
