package org.sqlib.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.auth.Site;
import org.sqlib.json.Json;
import org.sqlib.library.Naming;
import org.sqlib.mcp.WireClient;

class RulesApiTest {
  private static final String PREFIX = "PREFIX : <urn:x:>\n";
  private static final String STEP = PREFIX + "RULE { ?x :above ?y } WHERE { ?x :on ?y }\n";
  private static final String CLOSURE =
      PREFIX + "RULE :up { ?x :above ?z } WHERE { ?x :above/:on ?z }\n";
  private static final String TOWER = PREFIX + ":a :on :b . :b :on :c .";

  private final Api api = TestServer.shared().api();
  private final Api json = api.with("Accept", "application/json");
  private final String library = api.library("rules " + UUID.randomUUID());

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
  void aRuleSetPinsItsMembersAndKeepsThemFromDeletion() {
    String rule = api.member("/rules", library, "step");
    String first = save("rule", rule, Map.of("srl", STEP));
    String block = api.member("/data-blocks", library, "tower");
    save("data-block", block, Map.of("srl", PREFIX + "DATA { :a :on :b }"));
    String ruleSet = api.member("/rule-sets", library, "both");
    save("rule-set", ruleSet, Map.of("rules", List.of(first), "dataBlocks", List.of(block)));

    save("rule", rule, Map.of("srl", PREFIX + "RULE { :other :rule 1 } WHERE {}"));

    assertThat(execute("/rule-sets/" + ruleSet))
        .containsExactly("<urn:x:a> <urn:x:on> <urn:x:b> .", "<urn:x:a> <urn:x:above> <urn:x:b> .");
    assertThat(execute("/rules/" + rule)).singleElement().asString().startsWith("<urn:x:other>");
    assertThat(execute("/rules/" + first)).isEmpty();
    api.delete("/rules/" + rule).problem(409);
  }

  @Test
  void anExportMeansWhatItsMembersDo() {
    List<String> blocks =
        Stream.of(
                "BASE <urn:x:> DATA { _:b <urn:p> 1 } # note",
                "\ufeffDATA { _:b <urn:p> <relative> }")
            .map(
                srl ->
                    save(
                        "data-block",
                        api.member("/data-blocks", library, "block " + srl.length()),
                        Map.of("srl", srl)))
            .toList();
    String ruleSet = api.member("/rule-sets", library, "blocks");
    save("rule-set", ruleSet, Map.of("dataBlocks", blocks));

    String exported = api.get("/rule-sets/" + ruleSet + "/srl").expect(200).text();

    assertThat(exported).contains("# note");
    Api turtle = api.with("Accept", "text/turtle");
    Graph fromExport =
        RDFParser.fromString(turtle.post("/srl/run", Map.of("srl", exported)).text(), Lang.TURTLE)
            .toGraph();
    Graph fromMembers =
        RDFParser.fromString(String.join("\n", execute("/rule-sets/" + ruleSet)), Lang.TURTLE)
            .toGraph();
    assertThat(fromExport.size()).isEqualTo(2);
    assertThat(fromExport.isIsomorphicWith(fromMembers)).isTrue();
  }

  @Test
  void aDocumentIsKeptAsWrittenAndPinsItsImports() {
    String base = ruleSet("base", PREFIX + "DATA { :base :is :old }");
    String written = "# Mine\r\nimports   <base.srl>\r\nIMPORTS <" + base + ">";
    String top = ruleSet("top", written);

    save("rule-set", base, Map.of("srl", PREFIX + "IMPORTS <top> DATA { :base :is :new }"));

    assertThat(api.get("/rule-sets/" + top + "/srl").text()).isEqualTo(written);
    assertThat(execute("/rule-sets/" + top))
        .containsExactly("<urn:x:base> <urn:x:is> <urn:x:old> .");
    assertThat(execute("/rule-sets/" + base))
        .containsExactly("<urn:x:base> <urn:x:is> <urn:x:new> .");
    assertThat(
            json.post("/srl/run", Map.of("srl", "IMPORTS <top>", "libraryId", library))
                .json()
                .get("inferredCount")
                .asInt())
        .isOne();
  }

  @Test
  void aCycleOfImportsNeverBringsBackAnEarlierVersion() {
    String first = ruleSet("first", PREFIX + "DATA { :first :is :old }");
    ruleSet("second", "IMPORTS <first>");
    save("rule-set", first, Map.of("srl", PREFIX + "IMPORTS <second> DATA { :first :is :new }"));

    assertThat(execute("/rule-sets/" + ruleSet("outer", "IMPORTS <first>")))
        .containsExactly("<urn:x:first> <urn:x:is> <urn:x:new> .");
  }

  @Test
  void anImportCanBePinnedToAChosenVersion() {
    String base = api.member("/rule-sets", library, "base");
    String old = save("rule-set", base, Map.of("srl", PREFIX + "DATA { :base :is :old }"));
    save("rule-set", base, Map.of("srl", ""));
    String top = api.member("/rule-sets", library, "top");

    save("rule-set", top, Map.of("srl", "IMPORTS <base>", "imports", Map.of("base", old)));

    assertThat(execute("/rule-sets/" + top)).hasSize(1);
    assertThat(
            post("rule-set", top, Map.of("srl", "", "imports", Map.of("base", old))).problem(400))
        .contains("does not import");
  }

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

  @Test
  void runningARuleSetIsARightApartFromReadingOrImportingIt() {
    Site site = Site.shared();
    Site.Library guarded = site.library();
    String ruleSet = site.admin.member("/rule-sets", guarded.id(), "guarded");
    site.admin
        .post("/rule-sets/" + ruleSet + "/versions", Map.of("ruleSetVersion", Map.of("srl", STEP)))
        .expect(201);
    Site.User user = site.user();
    String execute = "/rule-sets/" + ruleSet + "/execute";
    Object importing = Map.of("srl", "IMPORTS <" + ruleSet + ">");

    user.api().post(execute, Map.of()).problem(404);
    assertThat(user.api().post("/srl/compile", importing).problem(400))
        .contains("There is no rule set");

    site.grant(user.subject(), guarded, "execute");
    user.api().post(execute, Map.of("dataGraphInline", TOWER)).expect(200);
    user.api().post(execute, Map.of("dataGraphId", guarded.graph())).problem(403);
    user.api().get("/rule-sets/" + ruleSet + "/srl").problem(403);
    assertThat(user.api().post("/srl/compile", importing).problem(400)).contains("'read' right");
  }

  @Test
  void aRuleSetIsATargetOfExecute() {
    String ruleSet = ruleSet("target", STEP + CLOSURE);
    Object body =
        Map.of("targetId", ruleSet, "dataGraphs", List.of(Map.of("contentString", TOWER)));

    assertThat(
            api.with("Accept", "application/n-triples")
                .post("/execute", body)
                .expect(200)
                .text()
                .lines())
        .hasSize(3);
    String backend = api.memoryBackend(api.dataGraph(library, TOWER));
    assertThat(api.post("/execute", Map.of("targetId", ruleSet, "backendId", backend)).problem(400))
        .contains("dataGraphs");
  }

  @Test
  void whatCannotRunIsNotSaved() {
    String rule = api.member("/rules", library, "rule");
    String ruleSet = api.member("/rule-sets", library, "set");
    String foreign = api.member("/rules", api.library("other " + UUID.randomUUID()), "foreign");
    save("rule", foreign, Map.of("srl", STEP));
    String positive = save("rule", rule, Map.of("srl", STEP));
    String negative =
        save(
            "rule",
            rule,
            Map.of("srl", PREFIX + "RULE { :a :on :b } WHERE { NOT { :a :above :b } }"));

    assertThat(post("rule", rule, Map.of("srl", STEP + CLOSURE)).problem(400)).contains("one RULE");
    assertThat(
            post("rule", rule, Map.of("srl", "RULE { } WHERE DATA { }"))
                .expect(400)
                .json()
                .at("/fix/insert")
                .asText())
        .isEqualTo("GROUND");
    assertThat(post("rule-set", ruleSet, Map.of("rules", List.of(positive, negative))).problem(400))
        .contains("cannot be stratified", "'rule' version 1", "'rule' version 2");
    assertThat(post("rule-set", ruleSet, Map.of("rules", List.of(foreign))).problem(400))
        .contains("another library");
    assertThat(
            post("rule-set", ruleSet, Map.of("srl", STEP, "rules", List.of(positive))).problem(400))
        .contains("either");
    for (String outside : List.of(TestServer.shared().base() + "/health", "file:rules.srl")) {
      assertThat(post("rule-set", ruleSet, Map.of("srl", "IMPORTS <" + outside + ">")).problem(400))
          .contains("Nothing is fetched");
    }
  }

  @Test
  void aBackendAnswersOverItsDataAndTheCurrentInferences() {
    String ruleSet = ruleSet("inference", STEP);
    Object config =
        Map.of(
            "sources",
            List.of(Map.of("dataGraphId", api.dataGraph(library, TOWER))),
            "ruleSetId",
            ruleSet);
    String backend =
        api.create(
            "/backends",
            Map.of("name", "inferred", "backendType", "jena-memory", "config", config));
    Object query =
        Map.of(
            "backendId",
            backend,
            "query",
            PREFIX + "SELECT ?o { :a :on :b ; :above ?o } ORDER BY ?o");

    assertThat(api.post("/sparql", query).column("o")).containsExactly("urn:x:b");
    save("rule-set", ruleSet, Map.of("srl", STEP + CLOSURE));
    assertThat(api.post("/sparql", query).column("o")).containsExactly("urn:x:b", "urn:x:c");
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

  private List<String> execute(String path) {
    return api.with("Accept", "application/n-triples")
        .post(path + "/execute", Map.of())
        .expect(200)
        .text()
        .lines()
        .toList();
  }

  private String ruleSet(String name, String srl) {
    String id = api.member("/rule-sets", library, name);
    save("rule-set", id, Map.of("srl", srl));
    return id;
  }

  private String save(String kind, String id, Object content) {
    return post(kind, id, content).expect(201).json().findValue("id").asText();
  }

  private Api.Reply post(String kind, String id, Object content) {
    Naming naming = new Naming(kind, kind + "s");
    return api.post(
        naming.path() + "/" + id + "/versions", Map.of(naming.versionWrapper(), content));
  }
}
