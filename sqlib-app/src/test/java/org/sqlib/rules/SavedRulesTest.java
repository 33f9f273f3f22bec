package org.sqlib.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.auth.Site;

/** Rules, data blocks and rule sets in a library. */
class SavedRulesTest extends RulesApi {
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

  private List<String> execute(String path) {
    return api.with("Accept", "application/n-triples")
        .post(path + "/execute", Map.of())
        .expect(200)
        .text()
        .lines()
        .toList();
  }
}
