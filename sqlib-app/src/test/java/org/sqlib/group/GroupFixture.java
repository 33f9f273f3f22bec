package org.sqlib.group;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.Map;
import org.sqlib.Api;

/** Builds groups in a library of its own, from nodes and edges written in flow YAML. */
final class GroupFixture {
  final String library;
  private final Api api;

  GroupFixture(Api api) {
    this.api = api;
    library = api.create("/libraries", Map.of("name", "Groups", "prefixes", Map.of("", "a:")));
  }

  String backend(String turtle) {
    return api.memoryBackend(api.dataGraph(library, "PREFIX : <a:> " + turtle));
  }

  String query(String name, String text) {
    return api.query(library, name, text);
  }

  String node(String key, String text, String backend) {
    return "{key: %s, targetId: '%s'%s}"
        .formatted(key, query(key, text), backend == null ? "" : ", backendId: '" + backend + "'");
  }

  Api.Reply attempt(String output, String edges, String... nodes) {
    return api.post(
        "/query-groups/" + api.member("/query-groups", library, "group") + "/versions",
        Map.of("queryGroupVersion", content(output, edges, nodes)));
  }

  String save(String output, String edges, String... nodes) {
    return attempt(output, edges, nodes).expect(201).json().at("/queryGroupVersion/id").asText();
  }

  Api.Reply run(String group) {
    return api.post("/execute", Map.of("targetId", group));
  }

  static JsonNode content(String output, String edges, String... nodes) {
    return yaml(
        "{output: %s, edges: [%s], nodes: [%s]}".formatted(output, edges, String.join(",", nodes)));
  }

  static JsonNode yaml(String text) {
    try {
      return new YAMLMapper().readTree(text);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
