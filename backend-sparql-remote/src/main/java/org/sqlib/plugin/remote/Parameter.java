package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.DatasetDescription;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/** One field of a request's form. */
public record Parameter(String name, String value) {
  private static final Set<String> RESERVED = Set.of("query", "update");

  public static List<Parameter> ofQuery(DatasetDescription dataset) {
    return of(dataset, "default-graph-uri", "named-graph-uri");
  }

  public static List<Parameter> ofUpdate(DatasetDescription dataset) {
    return of(dataset, "using-graph-uri", "using-named-graph-uri");
  }

  /** Reads a backend's {@code params}, in which a list stands for a repeated parameter. */
  static List<Parameter> listOf(@Nullable Map<String, Object> params) {
    if (params == null) {
      return List.of();
    }
    List<Parameter> parameters = new ArrayList<>();
    params.forEach(
        (name, given) -> {
          if (RESERVED.contains(name)) {
            throw SqlibException.invalid("Remove '" + name + "' from params: sqlib sends it.");
          }
          if (given instanceof List<?> values) {
            values.forEach(value -> parameters.add(ofScalar(name, value)));
          } else {
            parameters.add(ofScalar(name, given));
          }
        });
    return List.copyOf(parameters);
  }

  public String encoded() {
    return URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8);
  }

  boolean namesGraph() {
    return name.endsWith("-graph-uri");
  }

  private static Parameter ofScalar(String name, @Nullable Object value) {
    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
      return new Parameter(name, value.toString());
    }
    throw SqlibException.invalid(
        "'params." + name + "' must be a string, a number, true or false, or a list of those.");
  }

  private static List<Parameter> of(DatasetDescription dataset, String unnamed, String named) {
    return Stream.concat(
            dataset.getDefaultGraphURIs().stream()
                .map(iri -> new Parameter(unnamed, Iris.checked(iri))),
            dataset.getNamedGraphURIs().stream()
                .map(iri -> new Parameter(named, Iris.checked(iri))))
        .toList();
  }
}
