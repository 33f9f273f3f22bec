package org.sqlib.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.discovery.BackgroundJobs.awaitDone;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;

class ExploringTest {
  private static final String DATA =
      """
      PREFIX : <http://e/> PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
      PREFIX owl: <http://www.w3.org/2002/07/owl#> PREFIX sh: <http://www.w3.org/ns/shacl#>
      PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
      :City rdfs:comment "A large settlement."@en, "Une ville."@fr ; rdfs:subClassOf :Place .
      :paris a :City ; rdfs:label "Paris"@en ; :inCountry :france ; :headCount 20 ; :riverName "Seine" .
      :lyon a :City ; rdfs:label "Lyon"@en ; :inCountry :france ; :headCount 4 ; :riverName "Rhône", "Saône" .
      :lima a :City ; rdfs:label "Lima"@en ; :inCountry :peru ; :headCount 90 .
      :france a :Country ; rdfs:label "France"@en ; :currency "EUR" .
      :peru a :Country ; rdfs:label "Peru"@en .
      :Side owl:oneOf (:left :right) . :red skos:inScheme :colours ; skos:prefLabel "red" .
      [] sh:targetClass :City ; sh:property [ sh:path :status ; sh:maxCount 1 ; sh:in ("new" "old") ] .
      """;

  private final Api api = TestServer.shared().api();
  private final String library =
      api.create("/libraries", Map.of("name", "Atlas", "prefixes", Map.of("", "http://e/")));
  private final String graph = api.dataGraph(library, DATA);
  private final String backend = api.memoryBackend(graph);

  ExploringTest() {
    api.put("/libraries/" + library, Map.of("defaultBackend", backend)).expect(200);
  }

  private Api.Reply ask(String path, String fields) {
    ObjectNode body = (ObjectNode) Json.parse("{" + fields.replace('\'', '"') + "}");
    return api.post(path, body.put("backendId", backend));
  }

  private JsonNode answer(String path, String fields) {
    return ask(path, fields).expect(200).json();
  }

  private List<String> hits(String question) {
    return api.post("/catalog/search", Map.of("query", question, "libraryId", library))
        .expect(200)
        .json()
        .get("items")
        .valueStream()
        .map(hit -> hit.get("name").asText())
        .toList();
  }

  @Test
  void searchStemsSplitsForgivesAndFollowsChanges() {
    String query = api.query(library, "tallestBuildings", "SELECT * { ?b :storeyCount ?n }");

    assertThat(hits("Which is the tallest building?")).startsWith("tallestBuildings");
    assertThat(hits("biuldings")).startsWith("tallestBuildings");
    assertThat(hits("storeys")).containsExactly("tallestBuildings");
    assertThat(hits("large settlements")).startsWith("City");
    assertThat(hits("names of rivers")).startsWith("riverName");

    api.delete("/queries/" + query).expect(204);
    api.with("Content-Type", "text/turtle")
        .post("/data-graphs/" + graph + "/versions", "[] a <a:Building> .");
    assertThat(hits("building")).containsExactly("Building");
  }

  @Test
  void aClassShowsItsCountLinksAndQueries() {
    api.query(library, "currencies", "SELECT * { ?c a :Country ; :currency ?x }");

    JsonNode described = answer("/catalog/describe", "'ids': [':Country', 'City', ':Nothing']");

    JsonNode country = described.at("/items/0");
    assertThat(country.get("count").asInt()).isEqualTo(2);
    assertThat(country.get("links_in"))
        .hasToString("[{\"from\":\"http://e/City\",\"property\":\"http://e/inCountry\"}]");
    assertThat(country.get("used_by").findValuesAsText("name")).containsExactly("currencies");
    assertThat(described.at("/items/1/description").asText()).isEqualTo("A large settlement.");
    assertThat(described.at("/items/1/subClassOf/0").asText()).isEqualTo("http://e/Place");
    assertThat(described.get("not_found")).hasToString("[\":Nothing\"]");
  }

  @Test
  void aDescribedQueryCanBeCalledAsItSays() {
    String query = api.query(library, "q", "SELECT ?c { VALUES ?n {UNDEF} ?c :headCount ?n }");

    JsonNode item = answer("/catalog/describe", "'ids': ['" + query + "']").at("/items/0");

    assertThat(item.get("valuesInputs")).hasToString("[[\"n\"]]");
    assertThat(item.at("/call/tool").asText()).isEqualTo("execute_run");
    assertThat(api.post("/execute", item.at("/call/arguments")).column("c")).hasSize(3);
  }

  @Test
  void propertiesHaveDatatypesTargetsAndCardinality() {
    JsonNode items =
        answer("/catalog/class-properties", "'class': ':City', 'relevance_query': 'river'")
            .get("items");

    assertThat(items.valueStream().map(JsonNode::toString))
        .startsWith(
            "{\"property\":\"http://e/riverName\",\"cardinality\":\"0..2\",\"datatypes\":[\"xsd:string\"],\"subjects\":2}")
        .contains(
            "{\"property\":\"http://e/inCountry\",\"cardinality\":\"1\",\"targets\":[\"http://e/Country\"],\"subjects\":3}",
            "{\"property\":\"http://e/status\",\"cardinality\":\"0\",\"shape_cardinality\":\"0..1\",\"subjects\":0}");
    assertThat(ask("/catalog/class-properties", "'class': ':Cyty'").problem(404))
        .contains("http://e/City");
  }

  @Test
  void termsValuesAndEntitiesCanBeLookedUp() {
    JsonNode terms =
        answer(
            "/schema/terms", "'terms': [':City', '<http://e/currency>', ':lima', ':none', 'a b']");
    assertThat(terms.get("items").findValuesAsText("kind"))
        .containsExactly("class", "property", "individual");
    assertThat(terms.get("not_found")).hasSize(2);

    assertThat(enumValues(":Side")).containsExactly("<http://e/left>", "<http://e/right>");
    assertThat(enumValues(":colours")).containsExactly("<http://e/red>");
    assertThat(enumValues(":status")).containsExactly("\"new\"", "\"old\"");

    assertThat(
            answer(
                "/data/property-values",
                "'property': ':headCount', 'filter': {':inCountry': ':france'}, 'limit': 1"))
        .hasToString(
            "{\"values\":[{\"value\":\"4\",\"count\":1}],\"count\":2,\"distinct\":2,\"min\":\"4\",\"max\":\"20\",\"mean\":12.0,\"estimated\":false}");
    assertThat(answer("/data/entities", "'label': 'PAR'").get("items"))
        .hasToString(
            "[{\"id\":\"http://e/paris\",\"label\":\"Paris\",\"class\":\"http://e/City\"}]");
    assertThat(
            api.post("/data/entities", Map.of("backendId", backend, "label", "\")) || true #"))
                .json()
                .get("items"))
        .isEmpty();
  }

  private List<String> enumValues(String term) {
    return answer("/schema/enum-values", "'term': '" + term + "'").findValuesAsText("value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?c a :City ; :inCountry ?n ; :headCount 4 . ?n a :Country |
          SERVICE <http://127.0.0.1/> { ?c a :Elsewhere } |
          ?c a :Citty | Did you mean <http://e/City>?
          FILTER EXISTS { ?c :inCountry/:curency ?x } | Did you mean <http://e/currency>?
          ?c a :City ; :currency ?x | The class <http://e/City> lacks
          ?n a :Country ; :inCountry ?c | Write: ?c <http://e/inCountry> ?n
          ?c a :City . ?n :inCountry ?c | Write: ?c <http://e/inCountry> ?n
          ?c :headCount "4" | XMLSchema#integer
          ?c <http://www.w3.org/2000/01/rdf-schema#label> "Paris" | in the languages [en]
          ?c <http://www.w3.org/2000/01/rdf-schema#label> "Paris"@fr | in the languages [en]
          ?c :inCountry "France" | resources, not literals
          """)
  void validationSaysWhatWouldMatch(String pattern, String hint) {
    Object body =
        Map.of("query", "ASK { " + pattern + " }", "libraryId", library, "backendId", backend);

    List<String> warnings =
        api.post("/validate", body).expect(200).json().get("warnings").findValuesAsText("message");

    assertThat(warnings).hasSize(hint == null ? 0 : 1).allMatch(warning -> warning.contains(hint));
  }

  @Test
  void anAnnotationOutlivesAProfileUntilItIsCleared() {
    answer(
        "/catalog/annotate",
        "'id': ':City', 'description': 'A metropolis', 'long_description': 'Urban'");
    api.with("Content-Type", "text/turtle")
        .post("/data-graphs/" + graph + "/versions", DATA + ":oslo a :City .");

    JsonNode city = answer("/catalog/describe", "'ids': [':City']").at("/items/0");
    assertThat(city.get("count") + " " + city.get("description")).isEqualTo("4 \"A metropolis\"");
    assertThat(hits("metropolis")).containsExactly("City");

    answer("/catalog/annotate", "'id': ':City', 'description': ''");
    assertThat(answer("/catalog/describe", "'ids': [':City']").toString())
        .contains("large settlement", "Urban");
  }

  @Test
  void aHiddenTermLeavesNoTrace() {
    answer("/catalog/annotate", "'id': ':Country', 'hidden': true");
    answer("/catalog/annotate", "'id': ':headCount', 'hidden': true");

    String shown =
        api.get("/backends/" + backend + "/profile").text()
            + answer("/catalog/describe", "'ids': [':City']")
            + answer("/catalog/search", "'query': 'country head count'")
            + answer("/data/entities", "'label': 'France'")
            + answer("/data/property-values", "'property': 'rdf:type'")
            + answer("/schema/terms", "'terms': [':Country', ':france']").get("items");

    assertThat(shown).contains("e/City").doesNotContain("e/Country", "headCount", "e/france");
    ask("/data/property-values", "'property': ':headCount'").problem(404);
    answer("/catalog/annotate", "'id': ':headCount', 'hidden': false");
    answer("/data/property-values", "'property': ':headCount'");
  }

  @Test
  void dataInNamedGraphsIsProfiled() {
    api.with("Content-Type", "application/trig")
        .post("/data-graphs/" + graph + "/versions", "<a:g> { [] a <a:Ship> ; <a:tons> 5 }");

    assertThat(
            answer("/data/property-values", "'property': 'tons', 'class': 'Ship'")
                .get("max")
                .asText())
        .isEqualTo("5");
  }

  @Test
  void aRemoteStoreIsProfiledOnlyWhenAskedOrOnScheduleAndSaysWhatWasSampled() {
    var data = RDFParser.fromString(DATA, Lang.TURTLE).toDatasetGraph();
    FusekiServer fuseki =
        FusekiServer.create().loopback(true).port(0).add("/d", data).build().start();
    Object config = Map.of("queryEndpoint", "http://127.0.0.1:" + fuseki.getHttpPort() + "/d");
    Object definition = Map.of("name", "remote", "backendType", "sparql-remote", "config", config);
    try (TestServer scheduled =
        TestServer.builder().yaml("discovery: {sample: 2, profileEvery: 2s}").start()) {
      String remote = api.create("/backends", definition);
      Object city = Map.of("backendId", remote, "ids", List.of("City"));
      hits("anything");
      assertThat(api.post("/catalog/describe", city).problem(409)).contains("catalog_profile");

      api.post("/backends/" + remote + "/profile", "{}").expect(200);
      awaitDone(api, remote, "profiling");
      assertThat(api.post("/catalog/describe", city).json().at("/items/0/count").asInt())
          .isEqualTo(3);

      String path = "/backends/" + scheduled.api().create("/backends", definition) + "/profile";
      JsonNode state =
          await()
              .atMost(Duration.ofMinutes(1))
              .until(() -> scheduled.api().get(path).json(), json -> json.has("profile"));
      assertThat(state.at("/profile/classes/0/sampled").asInt()).isEqualTo(2);
    } finally {
      fuseki.stop();
    }
  }
}
