package org.sqlib.mcp;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * The tools that a URL asks for.
 *
 * @param slug the library whose published tools are served alone
 * @param toolsets when not empty, only the tools in one of these
 * @param tags when not empty, only the published tools that have one of these
 */
record Endpoint(@Nullable String slug, Set<String> toolsets, Set<String> tags) {
  static final Endpoint ROOT = new Endpoint(null, Set.of(), Set.of());

  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();

  /** Reads the path after {@code /mcp} and the query string. */
  static Endpoint of(@Nullable String path, Map<String, List<String>> query) {
    String slug = path == null || path.equals("/") ? null : path.substring(1);
    String filter = slug == null ? "toolsets" : "tags";
    for (String name : query.keySet()) {
      if (!name.equals(filter)) {
        throw SqlibException.invalid(
            "Unknown parameter '" + name + "'. This endpoint takes only '" + filter + "'.");
      }
    }
    Set<String> names = names(filter, query.get(filter));
    return slug == null ? new Endpoint(null, names, Set.of()) : new Endpoint(slug, Set.of(), names);
  }

  private static Set<String> names(String filter, @Nullable List<String> values) {
    if (values == null) {
      return Set.of();
    }
    Set<String> names = values.stream().flatMap(COMMAS::splitToStream).collect(toUnmodifiableSet());
    if (names.isEmpty()) {
      throw SqlibException.invalid("Give " + filter + " a comma-separated list, or leave it out.");
    }
    return names;
  }

  /** The same for every spelling of one URL. */
  String key() {
    String path = slug == null ? "/mcp" : "/mcp/" + slug;
    Set<String> names = slug == null ? toolsets : tags;
    return names.isEmpty() ? path : path + "?" + String.join(",", new TreeSet<>(names));
  }
}
