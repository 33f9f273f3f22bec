package org.sqlib.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.operation.Operation;

class BadInputTest {
  private final Api api = TestServer.shared().api();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /libraries | {"name": "a", "colour": 1} | Unknown field 'colour'
          /libraries | {} | 'name' is required
          /libraries | {"name": null} | 'name' is required
          /libraries | {"name": ["a"]} | 'name' must be a string
          /libraries | {"name": " "} | 'name' must be one line
          /libraries | {"name": "a\\u0000"} | 'name' must be one line
          /libraries | {"name": "\\ud800"} | surrogate
          /libraries | {"name": "a", "name": "b"} | Duplicate field 'name'
          /libraries | {"name": "a" | not valid JSON
          /libraries | [] | JSON object
          /libraries | {"name": "a", "slug": "A b"} | 'slug'
          /libraries | {"name": "a", "prefixes": {"x": "a:> . <b:"}} | absolute IRI
          /libraries | {"name": "a", "prefixes": {"x": null}} | prefixes
          /queries | {"name": "a", "isPartOf": [], "queryString": "ASK {}"} | queries_createVersion
          /queries | {"name": "a", "isPartOf": []} | exactly one library
          /queries | {"name": "a", "isPartOf": [null]} | isPartOf
          /backends | {"name": "a", "backendType": "nope"} | jena-memory
          /backends | {"name": "a", "backendType": "jena-memory", "config": {"x": 1}} | config: Unknown field 'x'
          /execute | {"targetId": "a", "limits": [{"name": "1", "value": 1.5}]} | 'limits[0].value' must be a whole number
          """)
  void anErrorNamesTheFieldAndStoresNothing(String path, String body, String detail) {
    List<String> before = totals();

    assertThat(api.post(path, body).problem(400)).contains(detail).doesNotContain("java", "org.");
    assertThat(totals()).isEqualTo(before);
  }

  private List<String> totals() {
    return List.of("/libraries", "/queries", "/backends").stream()
        .map(path -> api.get(path).json().get("total").asText())
        .toList();
  }

  @Test
  void strayRequestsGetTheContractsError() {
    api.get("/nothing/here").problem(404);
    api.get("/libraries/urn:sqlib:library:none").problem(404);
    api.get("/libraries/a%00b").problem(400);
    api.get("/libraries?limit=%ff").problem(400);
    assertThat(api.get("/libraries?limt=1").problem(400)).contains("limt");
    assertThat(api.get("/execute").header("Allow")).isEqualTo("POST");
    api.post("/libraries", "[".repeat(5000)).problem(413);
    api.with("Content-Type", "text/plain").post("/libraries", "{}").problem(415);
  }

  @Test
  void noOperationAnswersAwkwardInputWithA500() {
    try (TestServer server = TestServer.builder().start()) {
      Api own = server.api();
      String library = own.library("Awkward");
      String graph = own.dataGraph(library, "<a:s> <a:p> 1 .");
      List<String> ids =
          List.of(library, graph, own.memoryBackend(graph), own.query(library, "q", "ASK {}"));
      var random = new Random(7);
      for (Operation operation : server.services().operations()) {
        for (int round = 0; round < 12 && operation.route().hasBody(); round++) {
          String path =
              operation
                  .route()
                  .path()
                  .replace("{version}", "1")
                  .replaceAll("\\{\\w+}", ids.get(round % 4));
          JsonNode body = awkward(operation.input().schema(), ids, random);

          Api.Reply reply = own.send(operation.route().method(), path, body);

          assertThat(reply.status()).as("%s %s: %s", path, body, reply.text()).isNotEqualTo(500);
        }
      }
    }
  }

  /** Mostly the shape that the schema asks for, so that the values reach the code behind it. */
  private static JsonNode awkward(JsonNode schema, List<String> ids, Random random) {
    List<Object> strings = List.of("", "a\0", "x", "ASK {}", "<", "😀", "a:b", "-1", "text/turtle");
    if (schema.has("enum")) {
      return schema.get("enum").get(random.nextInt(schema.get("enum").size()));
    }
    return switch (random.nextInt(25) == 0 ? "any" : schema.path("type").asText()) {
      case "object" -> {
        ObjectNode object = Json.object();
        for (var field : schema.path("properties").properties()) {
          if (schema.path("required").toString().contains('"' + field.getKey() + '"')
              || random.nextInt(3) == 0) {
            object.set(field.getKey(), awkward(field.getValue(), ids, random));
          }
        }
        yield object;
      }
      case "array" -> Json.tree(List.of(awkward(schema.path("items"), ids, random)));
      case "string" -> pick(random.nextBoolean() ? ids : strings, random);
      case "integer", "number" -> pick(List.of(-1, 0, 1, Long.MAX_VALUE), random);
      case "boolean" -> Json.tree(random.nextBoolean());
      default -> pick(List.of(1.5, true, "x", List.of(), Map.of()), random);
    };
  }

  private static JsonNode pick(List<?> values, Random random) {
    return Json.tree(values.get(random.nextInt(values.size())));
  }

  @Test
  void everyOperationIsDescribedAndBrowsable() {
    JsonNode document = api.get("/openapi.json").expect(200).json();

    assertThat(document.get("paths").findValuesAsText("operationId"))
        .containsAll(
            TestServer.shared().services().operations().stream().map(Operation::name).toList())
        .doesNotHaveDuplicates();
    assertThat(
            document.at(
                "/paths/~1queries/post/requestBody/content/application~1json/schema/required"))
        .hasToString("[\"name\",\"isPartOf\"]");
    assertThat(api.get("/docs").expect(200).text()).contains("docs/swagger-ui.js");
    assertThat(api.get("/docs/swagger-ui.js").expect(200).text()).contains("SwaggerUIBundle");
  }
}
