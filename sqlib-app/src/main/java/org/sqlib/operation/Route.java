package org.sqlib.operation;

import java.util.Arrays;
import java.util.List;

/**
 * Where an operation is served over HTTP.
 *
 * @param path such as {@code /queries/{id}/versions/{version}}
 * @param status the status of a success
 */
public record Route(String method, String path, int status) {
  /** The names in braces. {@code version} is an integer, and the others are strings. */
  public List<String> pathParameters() {
    return Arrays.stream(path.split("/"))
        .filter(segment -> segment.startsWith("{"))
        .map(segment -> segment.substring(1, segment.length() - 1))
        .toList();
  }

  public boolean hasBody() {
    return !method.equals("GET") && !method.equals("DELETE");
  }
}
