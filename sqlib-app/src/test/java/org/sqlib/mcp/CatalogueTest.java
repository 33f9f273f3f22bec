package org.sqlib.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.operation.Operation;

/** The product's real tools, and what they cost a model. */
class CatalogueTest {
  private static final Encoding TOKENIZER =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  private final TestServer server = TestServer.shared();
  private final WireClient client = WireClient.at(server.base().resolve("/mcp")).stateless();

  private List<JsonNode> catalogue() {
    return client
        .tools()
        .valueStream()
        .filter(t -> !t.get("name").asText().contains("__"))
        .toList();
  }

  @Test
  void everyOperationIsAToolWithItsOwnSchema() throws IOException {
    List<String> operations =
        server.services().operations().stream()
            .filter(operation -> operation.exposure() == Operation.Exposure.EVERYWHERE)
            .map(Operation::name)
            .toList();
    assertThat(catalogue()).extracting(tool -> tool.get("name").asText()).isEqualTo(operations);
    assertThat(operations).allMatch(name -> name.matches("[a-zA-Z]+_[a-zA-Z_]+"));
    assertThat(catalogue())
        .filteredOn(tool -> tool.at("/inputSchema/properties").has("body"))
        .isNotEmpty()
        .noneMatch(tool -> tool.at("/inputSchema/properties/body/properties").isEmpty());
    ProtocolSchemas.assertConforms(
        Revisions.STATELESS,
        "ListToolsResultResponse",
        client.ask(WireClient.request("tools/list", Map.of())));
  }

  @Test
  void theMostMisusedToolsRepeatTheirRule() {
    Map.of(
            "queries_create", "rejects queryString",
            "queries_createVersion", "body.queryVersion.queryString",
            "execute_run", "head.vars",
            "detection_detectInputs", "UNDEF",
            "sparql_proxyQuery", "head.vars")
        .forEach(
            (tool, rule) ->
                assertThat(client.tool(tool).get("description").asText()).contains(rule));
  }

  @Test
  void theGuideIsWithinItsBudget() {
    String guide = client.guide();

    assertThat(guide).contains("queries_createVersion", "UNDEF", "head.vars");
    assertThat(TOKENIZER.countTokens(guide)).isLessThanOrEqualTo(600);
  }

  @Test
  void theCatalogueAveragesAtMostAHundredTokensATool() {
    List<JsonNode> tools = catalogue();

    assertThat(TOKENIZER.countTokens(Json.write(tools))).isLessThanOrEqualTo(100 * tools.size());
  }

  @Test
  void theExploreSetIsWithinItsBudget() {
    Atlas.create(server.api(), "budget");
    JsonNode tools = client.movedTo(server.base().resolve("/mcp?toolsets=explore")).tools();
    assertThat(tools)
        .extracting(tool -> tool.get("name").asText())
        .contains("tools_call")
        .noneMatch(name -> name.contains("__"))
        .hasSizeLessThanOrEqualTo(20);
    assertThat(TOKENIZER.countTokens(tools.toString())).isLessThanOrEqualTo(2800);
  }
}
