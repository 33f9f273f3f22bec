package org.sqlib.stores;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.sqlib.Api;

/** Creates remote backends, and runs text on them, through the API. */
final class Stores {
  static final String SELECT = "SELECT ?x { ?x ?p ?o }";

  private Stores() {}

  static Map<String, Object> definition(String url) {
    Object config = Map.of("queryEndpoint", url, "updateEndpoint", url);
    return new HashMap<>(
        Map.of("name", "remote", "backendType", "sparql-remote", "config", config));
  }

  static String remote(Api api, String url) {
    return api.create("/backends", definition(url));
  }

  static Api.Reply query(Api api, String backendId, String text) {
    return api.post("/sparql", Map.of("backendId", backendId, "query", text));
  }

  static Api.Reply update(Api api, String backendId, String text) {
    return api.post("/update", Map.of("backendId", backendId, "update", text));
  }

  /** The argument for a slot of one variable. */
  static Map<String, Object> argument(String variable, String... strings) {
    Object rows =
        Arrays.stream(strings)
            .map(value -> Map.of(variable, Map.of("type", "literal", "value", value)))
            .toList();
    return Map.of(
        "head", Map.of("vars", new String[] {variable}), "results", Map.of("bindings", rows));
  }
}
