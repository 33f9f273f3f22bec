package org.sqlib.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingType;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;

/** A scripted agent that knows only its question, on a graph with 200 classes. */
class AgentJourneyTest {
  private static final List<String> FIELDS =
      List.of(
          "Cargo Tax Staff Fuel Safety Travel Water Legal Retail Energy Freight Health Mining Postal Rail Steel Timber Waste Wine Grain"
              .split(" "));
  private static final List<String> THINGS =
      List.of("Contract Invoice Permit Report Audit Depot Order Claim Survey Budget".split(" "));

  private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.builder().start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private final List<String> results = new ArrayList<>();
  private final WireClient agent =
      WireClient.at(URI.create(server.base() + "/mcp?toolsets=explore")).inSession();

  private JsonNode call(String tool, Object arguments) {
    JsonNode result = agent.call(tool, arguments);
    assertThat(result.path("isError").asBoolean()).as("%s", result).isFalse();
    results.add(WireClient.text(result));
    return Json.parse(WireClient.text(result));
  }

  @Test
  void fromAQuestionToItsAnswerInFiveCalls() {
    Api api = server.api();
    api.memoryBackend(api.dataGraph(api.library("Journey"), graph()));

    JsonNode next =
        call("catalog_search", Map.of("query", "Which timber permits did Northwind issue?"))
            .get("items")
            .valueStream()
            .filter(hit -> hit.get("kind").asText().equals("class"))
            .findFirst()
            .orElseThrow()
            .get("next_call");
    String backend = next.at("/arguments/backendId").asText();
    JsonNode type = call(next.get("tool").asText(), next.get("arguments")).at("/items/0");
    JsonNode issuer =
        call("data_findEntities", Map.of("backendId", backend, "label", "Northwind"))
            .at("/items/0");
    String link =
        type.get("links_out")
            .valueStream()
            .filter(use -> use.at("/targets/0").equals(issuer.get("class")))
            .findFirst()
            .orElseThrow()
            .get("property")
            .asText();
    String query =
        "SELECT ?x { ?x a <%s> ; <%s> <%s> }"
            .formatted(type.get("id").asText(), link, issuer.get("id").asText());
    Object run = Map.of("backendId", backend, "query", query);
    assertThat(call("detection_validateQuery", run).get("warnings")).isEmpty();
    JsonNode answer = call("sparql_proxyQuery", run);

    assertThat(answer.toString())
        .contains("TimberPermit0", "TimberPermit2")
        .doesNotContain("TimberPermit1");
    int tokens =
        Encodings.newLazyEncodingRegistry()
            .getEncoding(EncodingType.O200K_BASE)
            .countTokens(String.join("\n", results));
    System.out.println("The journey took " + results.size() + " calls and " + tokens + " tokens");
    assertThat(tokens).isLessThanOrEqualTo(4000);
  }

  @Test
  void referencePagesAndPromptsAreOffered() {
    JsonNode resources = agent.ask(WireClient.request("resources/list", Map.of()));
    JsonNode prompt =
        agent.ask(
            WireClient.request(
                "prompts/get", Map.of("name", "analyze", "arguments", Map.of("question", "Why?"))));

    assertThat(resources.findValuesAsText("uri"))
        .contains(
            "sqlib://overview",
            "sqlib://query-patterns",
            "sqlib://filters",
            "sqlib://aggregations");
    assertThat(prompt.toString()).contains("catalog_search", "The question: Why?");
  }

  private static String graph() {
    var turtle = new StringBuilder("PREFIX : <https://example.org/firm/>\n");
    turtle.append(":o0 a :Office ; :name 'Northwind' . :o1 a :Office ; :name 'Southgate' .\n");
    for (String field : FIELDS) {
      for (String thing : THINGS) {
        for (int n = 0; n < 3; n++) {
          turtle.append(
              ":%1$s%2$s%3$d a :%1$s%2$s ; :name 'No. %3$d' ; :amount %3$d ; :issuedBy :o%4$d ; :paidFrom :%1$sBudget0 .\n"
                  .formatted(field, thing, n, n % 2));
        }
      }
    }
    return turtle.toString();
  }
}
