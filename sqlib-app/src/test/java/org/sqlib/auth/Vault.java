package org.sqlib.auth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sqlib.Api;
import org.sqlib.auth.Site.Library;
import org.sqlib.json.Json;
import org.sqlib.library.EntityKind;
import org.sqlib.library.VersionedKind;
import org.sqlib.operation.Operation;

/**
 * One entity of every kind, marked so that a leak shows, and well-formed input that aims any
 * operation at them. A new kind's version, or a new required field, gets its value in {@link
 * #valueOf}.
 */
final class Vault {
  /** In every name. */
  static final String NAME = "namemark";

  /** In the text of every version, and in no result. */
  static final String TEXT = "textmark";

  static final String TOOL = "names";

  private static final String RULE =
      "RULE { ?s <urn:x:b> ?o } WHERE { ?s <urn:x:name> ?o FILTER(?o != '" + TEXT + "') }";
  private static final String DATA = "<urn:x:a> <urn:x:b> '" + TEXT + "' .";

  /** An operation's path values and its input. */
  record Aim(Map<String, String> pathValues, ObjectNode input) {}

  final Library library;

  /** By collection path. */
  private final Map<String, String> ids = new HashMap<>();

  Vault(Site site) {
    Api admin = site.admin;
    library = Site.library(admin, NAME);
    admin.put("/backends/" + library.backend(), Map.of("name", NAME)).expect(200);
    ids.put("/libraries", library.id());
    ids.put("/backends", library.backend());
    ids.put("/grants", site.grant("user:" + NAME, library, "read"));
    ids.put("/keys", admin.create("/keys", Map.of("name", NAME)));
    ids.put(
        "/patches", admin.post("/patches/preview", update()).expect(200).json().get("id").asText());
    // Only administrators get as far as looking a run up, so none has to be under way.
    ids.put("/runs", "1");
    for (EntityKind<?> kind : site.server.services().kinds()) {
      if (kind.isMember()) {
        String collection = kind.naming().path();
        String id = admin.member(collection, library.id(), NAME + " too");
        ids.put(collection, id);
        if (kind instanceof VersionedKind) {
          String wrapper = kind.naming().versionWrapper();
          admin
              .post(collection + "/" + id + "/versions", Map.of(wrapper, valueOf(wrapper)))
              .expect(201);
        }
      }
    }
  }

  String idIn(String collection) {
    return Objects.requireNonNull(ids.get(collection), "The vault holds nothing in " + collection);
  }

  Aim aim(Operation operation) {
    Map<String, String> pathValues = new HashMap<>();
    String collection = "/" + operation.route().path().split("/")[1];
    for (String name : operation.route().pathParameters()) {
      pathValues.put(name, name.equals("id") ? idIn(collection) : valueOf(name).toString());
    }
    ObjectNode input = (ObjectNode) Json.tree(particularTo(operation.name()));
    for (JsonNode required : operation.input().schema().path("required")) {
      if (!input.has(required.asText())) {
        input.set(required.asText(), Json.tree(valueOf(required.asText())));
      }
    }
    return new Aim(pathValues, input);
  }

  /** Whatever else makes the operation reach for the vault. */
  private Map<String, Object> particularTo(String operation) {
    String graph = idIn("/data-graphs");
    return switch (operation) {
      case "backends_create" ->
          Map.of("config", Map.of("sources", List.of(Map.of("dataGraphId", graph))));
      case "backends_loadGraph", "srl_run" -> Map.of("dataGraphId", graph);
      case "sparql_proxyQuery" -> Map.of("backendId", library.backend());
      case "catalog_search" -> Map.of("query", NAME + " " + TEXT);
      case "catalog_annotate" -> Map.of("id", idIn("/queries"), "description", "mine");
      case "execute_update", "patches_previewUpdate" -> update();
      case "detection_detectInputs",
          "detection_detectOutputs",
          "detection_validateQuery",
          "grants_create",
          "tests_run",
          "app_bench_open" ->
          Map.of("libraryId", library.id());
      case "srl_analyze", "srl_compile" ->
          Map.of("libraryId", library.id(), "srl", "IMPORTS <" + idIn("/rule-sets") + ">");
      default -> operation.endsWith("_patchVersion") ? Map.of("comment", "mine") : Map.of();
    };
  }

  private Map<String, Object> update() {
    return Map.of("backendId", library.backend(), "update", "INSERT DATA { " + DATA + " }");
  }

  private Object valueOf(String field) {
    return switch (field) {
      case "name" -> TOOL;
      case "version", "format" -> 1;
      case "slug" -> library.slug();
      case "isPartOf" -> List.of(library.id());
      case "targetId" -> idIn("/queries");
      case "backendId" -> library.backend();
      case "libraryId" -> library.id();
      case "patchId" -> idIn("/patches");
      case "backendType" -> "jena-memory";
      case "query", "code" -> "SELECT * { ?s ?p ?o }";
      case "srl" -> "RULE { ?s ?p 1 } WHERE { ?s ?p ?o }";
      case "subject" -> "group:everyone";
      case "rights" -> List.of("read");
      case "library" -> Map.of("name", "mine", "slug", library.slug());
      case "items" -> List.of();
      case "bundle" -> Map.of("format", 1, "library", valueOf("library"), "items", List.of());
      case "nodes" -> List.of(Map.of("key", "step", "targetId", idIn("/queries")));
      case "edges" -> List.of();
      case "kind" -> "query";
      case "ids" -> List.of(idIn("/queries"), idIn("/data-graphs"));
      case "terms" -> List.of("urn:x:name");
      case "class" -> "urn:x:Person";
      case "property", "term" -> "urn:x:name";
      case "label" -> "a";
      case "output" -> "step";
      case "queryVersion" ->
          Map.of(
              "queryString",
              "SELECT ?name { ?s <urn:x:name> ?name FILTER(?name != '" + TEXT + "') }",
              "tool",
              Map.of("name", TOOL, "description", NAME));
      case "dataGraphVersion" -> Map.of("contentString", DATA, "contentFormat", "text/turtle");
      case "ruleVersion", "ruleSetVersion" -> Map.of("srl", RULE);
      case "dataBlockVersion" -> Map.of("srl", "DATA { " + DATA + " }");
      case "argumentSetVersion" ->
          Map.of("arguments", List.of(), "limits", List.of(Map.of("name", TEXT, "value", 1)));
      case "queryGroupVersion" ->
          Map.of("nodes", valueOf("nodes"), "edges", List.of(), "output", "step", "comment", TEXT);
      case "testVersion" ->
          Map.of(
              "subject",
              idIn("/queries"),
              "cases",
              List.of(Map.of("name", TEXT, "expected", Map.of("rows", List.of()))));
      default -> throw new AssertionError("Give Vault a value for the field " + field);
    };
  }
}
