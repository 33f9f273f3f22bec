package org.sqlib.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** Analysing, compiling and running SRL that is sent with the call. */
class UnsavedRulesTest extends RulesApi {
  @Test
  void analysisAnswers200WithStrataOrWithIssuesAndFixes() {
    JsonNode valid =
        analyse(STEP + CLOSURE + "RULE { ?x a :Top } WHERE { ?x :on [] NOT { [] :above ?x } }");
    assertThat(valid.get("valid").asBoolean()).isTrue();
    assertThat(valid.get("rules").findValuesAsText("stratum")).containsExactly("0", "0", "1");
    assertThat(valid.get("rules").findValuesAsText("recursive"))
        .containsExactly("false", "true", "false");

    JsonNode habit = analyse("RULE {} WHERE {\n BIND(1 AS ?x) }");
    assertThat(habit.get("parses").asBoolean()).isFalse();
    assertThat(habit.at("/issues/0/line").asInt()).isEqualTo(2);
    assertThat(habit.at("/issues/0/fix/insert").asText()).isEqualTo("SET(?x := 1)");

    JsonNode cyclic = analyse(PREFIX + "RULE { ?x :p [] } WHERE { [] :p ?x }");
    assertThat(
            Stream.of("valid", "parses", "wellFormed", "stratifies")
                .map(field -> cyclic.get(field).asBoolean()))
        .containsExactly(false, true, true, false);
  }

  @Test
  void compiledRulesRunAsSparql() {
    JsonNode compiled =
        api.post(
                "/srl/compile",
                Map.of("srl", CLOSURE + STEP + "DATA { :c :on [] }", "form", "construct"))
            .expect(200)
            .json();

    assertThat(compiled.get("rules").findValuesAsText("repeat")).containsExactly("false", "true");
    assertThat(construct(compiled.at("/rules/0/sparql").asText()))
        .containsExactlyInAnyOrder(
            "<urn:x:a> <urn:x:above> <urn:x:b> .", "<urn:x:b> <urn:x:above> <urn:x:c> .");
    assertThat(construct(compiled.get("data").asText()))
        .singleElement()
        .asString()
        .startsWith("<urn:x:c> <urn:x:on> _:");
    assertThat(api.post("/srl/compile", Map.of("srl", STEP)).json().at("/rules/0/sparql").asText())
        .contains("INSERT {");
  }

  @Test
  void aRunGivesTheGraphByAcceptOrAReportWithATrace() {
    Map<String, Object> body =
        Map.of("srl", STEP + CLOSURE, "dataGraphInline", TOWER, "traceLimit", 2);

    assertThat(api.post("/srl/run", body).expect(200).header("Content-Type"))
        .startsWith("text/turtle");
    assertThat(api.with("Accept", "application/n-triples").post("/srl/run", body).text().lines())
        .hasSize(3);
    assertThat(
            api.with("Accept", "application/ld+json").post("/srl/run", body).header("Content-Type"))
        .startsWith("application/ld+json");
    JsonNode report =
        api.with("Accept", "application/json, */*").post("/srl/run", body).expect(200).json();
    assertThat(report.get("inferredCount").asInt()).isEqualTo(3);
    assertThat(report.get("trace")).hasSize(2);
    assertThat(report.get("truncated").asBoolean()).isTrue();
    assertThat(report.get("rules").findValuesAsText("derived")).containsExactly("2", "1");
  }

  @Test
  void explainsOneTriple() {
    String data = api.dataGraph(library, TOWER);

    JsonNode report =
        api.post(
                "/srl/run",
                Map.of("srl", STEP + CLOSURE, "dataGraphId", data, "explain", ":a :above :c"))
            .expect(200)
            .json();

    assertThat(report.get("holds").asBoolean()).isTrue();
    assertThat(report.get("trace").findValuesAsText("rule")).containsExactly("1", "0");
    assertThat(report.at("/trace/0/premises").valueStream().map(JsonNode::asText))
        .containsExactly("<urn:x:a> <urn:x:above> <urn:x:b> .", "<urn:x:b> <urn:x:on> <urn:x:c> .");
  }

  @Test
  void formatTellsSrlFromSparql() {
    assertThat(
            api.post("/format", Map.of("code", "data{<urn:a> a 1} # kept"))
                .json()
                .get("formatted")
                .asText())
        .isEqualTo("DATA {\n  <urn:a> a 1\n} # kept\n");
    assertThat(api.post("/format", Map.of("code", "ask{}")).expect(200).text()).contains("ASK");
  }

  @Test
  void aRunPastALimitOrItsDeadlineIsAnError() {
    String numbers =
        "<urn:s> <urn:p> "
            + IntStream.range(0, 300).mapToObj(String::valueOf).collect(Collectors.joining(", "))
            + " .";
    try (TestServer server =
        TestServer.builder().yaml("limits: {ruleTriples: 299, runTimeout: 2s}").start()) {
      Function<String, Api.Reply> run =
          srl -> server.api().post("/srl/run", Map.of("srl", srl, "dataGraphInline", numbers));

      assertThat(run.apply("RULE { ?s <urn:q> ?o } WHERE { ?s <urn:p> ?o }").problem(413))
          .contains("299 triples");
      assertThat(
              run.apply(
                      "RULE {} WHERE { ?s ?p ?a, ?b, ?c, ?d, ?e FILTER(?a + ?b + ?c + ?d + ?e < 0) }")
                  .problem(504))
          .contains("rules");
    }
  }

  private JsonNode analyse(String srl) {
    return api.post("/srl/analyze", Map.of("srl", srl)).expect(200).json();
  }

  private List<String> construct(String query) {
    Object body = Map.of("query", query, "dataGraphs", List.of(Map.of("contentString", TOWER)));
    return api.with("Accept", "application/n-triples")
        .post("/sparql", body)
        .expect(200)
        .text()
        .lines()
        .toList();
  }
}
