package org.sqlib.tools;

import java.util.List;
import java.util.Map;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.json.Json;

/**
 * A new library over a few towns, in which tests publish tools. Their JSON may use single quotes.
 */
record Shelf(Api api, String id, String slug, String dataGraph) {
  static final String EX = "http://example.org/";
  static final String TOWNS =
      """
      @prefix ex: <http://example.org/> .
      ex:a ex:in ex:north ; ex:name "Ash" ; ex:size 10 .
      ex:b ex:in ex:north ; ex:name "Birch" ; ex:size 20 .
      ex:c ex:in ex:south ; ex:name "Cedar" ; ex:size 30 .
      ex:d ex:in ex:east ; ex:name "=1+1" ; ex:size 40 .
      """;
  static final String BY_REGION =
      "SELECT ?name { VALUES ?region { UNDEF } ?town ex:in ?region ; ex:name ?name ; ex:size ?size }"
          + " ORDER BY ?size LIMIT 00010 OFFSET 0000";
  static final String REGION_TOOL =
      "{'name':'towns','description':'Towns of a region','params':{'region':{'kind':'iri','list':true,'required':false}}}";

  static Shelf on(Api api) {
    String id = api.create("/libraries", Map.of("name", "towns", "prefixes", Map.of("ex", EX)));
    String graph = api.dataGraph(id, TOWNS);
    Reply library =
        api.put("/libraries/" + id, Map.of("defaultBackend", api.memoryBackend(graph))).expect(200);
    return new Shelf(api, id, library.json().path("slug").asText(), graph);
  }

  static Object json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  String publish(String text, String tool) {
    String query = api.create("/queries", Map.of("name", "query", "isPartOf", List.of(id)));
    save(query, text, tool).expect(201);
    return query;
  }

  Reply save(String query, String text, String tool) {
    return api.post(
        "/queries/" + query + "/versions",
        Map.of("queryVersion", Map.of("queryString", text, "tool", json(tool))));
  }

  String path(String rest) {
    return "/tools/" + slug + "/" + rest;
  }

  Reply get(String rest) {
    return api.get(path(rest));
  }

  Reply post(String rest, String arguments) {
    return api.post(path(rest), json(arguments));
  }
}
