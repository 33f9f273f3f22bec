package org.sqlib.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;

class RulesOverMcpTest extends RulesApi {
  @Test
  void theSameOperationsAreMcpTools() {
    WireClient mcp = WireClient.at(TestServer.shared().base().resolve("/mcp")).inSession();
    String ruleSet = ruleSet("tools", STEP);

    assertThat(mcp.succeed("srl_analyze", Map.of("srl", STEP)).get("valid").asBoolean()).isTrue();
    assertThat(mcp.succeed("srl_run", Map.of("srl", STEP, "dataGraphInline", TOWER)).get("trace"))
        .hasSize(2);
    assertThat(
            mcp.succeed(
                    "ruleSets_execute",
                    Map.of("id", ruleSet, "dataGraphInline", Map.of("contentString", TOWER)))
                .get("inferredCount")
                .asInt())
        .isEqualTo(2);
    assertThat(WireClient.text(mcp.call("ruleSets_exportSrl", Map.of("id", ruleSet))))
        .isEqualTo(STEP);
  }

  @Test
  void overMcpALargeReportIsCutAndItsTraceIsPaged() {
    WireClient mcp = WireClient.at(TestServer.shared().base().resolve("/mcp")).inSession();
    String rules =
        IntStream.range(0, 150)
            .mapToObj(n -> "RULE { :a :p%d ?y } WHERE { :a :on ?y }\n".formatted(n))
            .collect(Collectors.joining("", PREFIX, ""));
    Map<String, Object> run =
        new HashMap<>(
            Map.of(
                "id",
                ruleSet("large", rules),
                "dataGraphInline",
                PREFIX + ":a :on '" + "é".repeat(200) + "' ."));

    List<String> traced = new ArrayList<>();
    JsonNode page;
    do {
      run.put("result_offset", traced.size());
      String text = WireClient.text(mcp.call("ruleSets_execute", run));
      assertThat(text.getBytes(StandardCharsets.UTF_8)).hasSizeLessThanOrEqualTo(32 * 1024);
      page = Json.parse(text);
      page.get("trace").forEach(entry -> traced.add(entry.get("triple").asText()));
      assertThat(page.get("trace")).isNotEmpty();
      assertThat(page.get("truncated").asBoolean()).isTrue();
      assertThat(page.get("inferredCount").asInt()).isEqualTo(150);
      assertThat(page.get("rules").size() + page.get("moreRules").asInt()).isEqualTo(150);
      assertThat(page.path("next_result_offset").asInt(150)).isEqualTo(traced.size());
    } while (page.get("is_truncated").asBoolean());
    assertThat(traced).hasSize(150).doesNotHaveDuplicates();

    run.putAll(Map.of("result_offset", 0, "max_result_size", 500_000));
    JsonNode whole = mcp.succeed("ruleSets_execute", run);
    assertThat(whole.get("trace")).hasSize(150);
    assertThat(whole.get("rules")).hasSize(150);
    assertThat(whole.get("truncated").asBoolean()).isFalse();

    run.putAll(Map.of("max_result_size", 200, "jq_transform", "[.rules[].derived] | add"));
    assertThat(mcp.succeed("ruleSets_execute", run).get("values")).hasToString("[150]");
  }
}
