package org.sqlib.mcp;

import java.util.List;
import java.util.Map;
import org.sqlib.Api;

/** A library that publishes one tool, {@code population}. */
record Atlas(Api api, String slug, String libraryId) {
  static final Map<String, Object> ZURICH = Map.of("city", "ex:zurich");
  static final String ZURICH_ROWS = "[[\"ex:zurich\",443037]]";

  static Atlas create(Api api, String slug) {
    String data =
        api.dataGraph(
            api.library(slug + " data"),
            """
        PREFIX ex: <http://example.org/>
        ex:zurich ex:population 443037 . ex:bern ex:population 136988 . ex:sion ex:population 35650 .""");
    String libraryId =
        api.create(
            "/libraries",
            Map.of(
                "name",
                slug,
                "slug",
                slug,
                "defaultBackend",
                api.memoryBackend(data),
                "prefixes",
                Map.of("ex", "http://example.org/")));
    Atlas atlas = new Atlas(api, slug, libraryId);
    atlas.publish(
        "population",
        "SELECT ?city ?people { VALUES ?city { UNDEF } ?city ex:population ?people }",
        Map.of("city", Map.of("kind", "iri")));
    return atlas;
  }

  String publish(String name, String text, Map<String, Object> params, String... tags) {
    List<String> tagIds =
        List.of(tags).stream().map(tag -> api.member("/tags", libraryId, tag)).toList();
    String id =
        api.create(
            "/queries", Map.of("name", name, "isPartOf", List.of(libraryId), "tags", tagIds));
    Object tool = Map.of("name", name, "description", "About " + name + ".", "params", params);
    api.post(
            "/queries/" + id + "/versions",
            Map.of("queryVersion", Map.of("queryString", text, "tool", tool)))
        .expect(201);
    return id;
  }
}
