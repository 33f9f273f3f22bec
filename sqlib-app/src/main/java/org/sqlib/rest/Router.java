package org.sqlib.rest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Operation;

/** Finds the operations that a path belongs to. */
final class Router {
  record Match(Operation operation, Map<String, String> pathValues) {}

  private record Template(Operation operation, String[] segments) {
    @Nullable Match match(String[] actual) {
      if (actual.length != segments.length) {
        return null;
      }
      Map<String, String> values = new HashMap<>();
      for (int at = 0; at < segments.length; at++) {
        String segment = segments[at];
        if (segment.startsWith("{")) {
          values.put(segment.substring(1, segment.length() - 1), actual[at]);
        } else if (!segment.equals(actual[at])) {
          return null;
        }
      }
      return new Match(operation, values);
    }
  }

  private final Map<String, List<Template>> byFirstSegment = new HashMap<>();

  Router(List<Operation> operations) {
    // Fewer parameters first, so that /libraries/import wins over /libraries/{id}.
    operations.stream()
        .sorted(Comparator.comparingInt(operation -> operation.route().pathParameters().size()))
        .map(operation -> new Template(operation, segments(operation.route().path())))
        .forEach(
            template ->
                byFirstSegment
                    .computeIfAbsent(template.segments()[0], unused -> new ArrayList<>())
                    .add(template));
  }

  /** Every operation at this decoded path, whatever its method, best first. */
  List<Match> match(String path) {
    String[] actual = segments(path);
    List<Match> matches = new ArrayList<>();
    if (actual.length > 0) {
      for (Template template : byFirstSegment.getOrDefault(actual[0], List.of())) {
        Match match = template.match(actual);
        if (match != null) {
          matches.add(match);
        }
      }
    }
    return matches;
  }

  private static String[] segments(String path) {
    return path.substring(1).split("/");
  }
}
