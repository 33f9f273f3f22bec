package org.sqlib.group;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

class GroupsTest {
  private final Api api = TestServer.shared().api();
  private final GroupFixture groups = new GroupFixture(api);
  private final String people =
      groups.backend(":ann :livesIn :oslo . :bob :livesIn :oslo . :cy :livesIn :rome .");
  private final String places = groups.backend(":oslo :size 7 . :rome :size 28 . :lima :size 99 .");

  private String homes(String filter) {
    return groups.node(
        "homes", "SELECT ?city { VALUES ?who {UNDEF} ?who :livesIn ?city " + filter + " }", people);
  }

  private String sizes(String variable) {
    return groups.node(
        "sizes",
        "SELECT ?n { VALUES ?V {UNDEF} ?V :size ?n } ORDER BY ?n LIMIT 0009"
            .replace("V {", variable + " {")
            .replace("?V ", "?" + variable + " "),
        places);
  }

  @Test
  void rowsCrossBackendsOnceEachAndOpenSlotsAreTheCallers() {
    String group = groups.save("sizes", "{from: homes, to: sizes}", homes(""), sizes("city"));
    Object cy =
        GroupFixture.yaml(
            "[{head: {vars: [who]}, results: {bindings: [{who: {type: uri, value: 'a:cy'}}]}}]");

    assertThat(groups.run(group).column("n")).containsExactly("7", "28");
    assertThat(api.post("/execute", Map.of("targetId", group, "arguments", cy)).column("n"))
        .containsExactly("28");
    Object one = List.of(Map.of("name", "9", "value", 1));
    assertThat(api.post("/execute", Map.of("targetId", group, "limits", one)).column("n"))
        .containsExactly("7");
    Object filled = GroupFixture.yaml("[{head: {vars: [city]}, results: {bindings: []}}]");
    assertThat(api.post("/execute", Map.of("targetId", group, "arguments", filled)).problem(400))
        .contains("[[who]]");
  }

  @Test
  void columnsPairByNameOrMappingButNeverByPosition() {
    assertThat(
            groups
                .attempt("sizes", "{from: homes, to: sizes}", homes(""), sizes("town"))
                .problem(400))
        .contains("The edge 'homes' → 'sizes'", "mapping");

    String mapped = "{from: homes, to: sizes, mapping: {town: city}}";
    assertThat(groups.run(groups.save("sizes", mapped, homes(""), sizes("town"))).column("n"))
        .containsExactly("7", "28");
  }

  @Test
  void anEmptyResultMatchesNothingUnlessTheEdgeSaysOtherwise() {
    String[] nodes = {homes("FILTER(false)"), sizes("city")};
    String edge = "{from: homes, to: sizes, whenEmpty: %s}";

    assertThat(groups.run(groups.save("sizes", "{from: homes, to: sizes}", nodes)).column("n"))
        .isEmpty();
    assertThat(groups.run(groups.save("sizes", edge.formatted("unconstrained"), nodes)).column("n"))
        .hasSize(3);
    assertThat(groups.run(groups.save("sizes", edge.formatted("require"), nodes)).problem(409))
        .contains("The node 'sizes'", "'homes'");
    String unbound = groups.node("homes", "SELECT ?city { OPTIONAL { ?city :no ?x } }", people);
    assertThat(
            groups
                .run(groups.save("sizes", "{from: homes, to: sizes}", unbound, nodes[1]))
                .column("n"))
        .isEmpty();
  }

  @Test
  void aBlankNodeCannotCross() {
    String blank = groups.node("homes", "SELECT ?city { BIND(BNODE() AS ?city) }", people);

    Api.Reply reply =
        groups.run(groups.save("sizes", "{from: homes, to: sizes}", blank, sizes("city")));

    assertThat(reply.problem(400)).contains("blank node", "no name outside");
    assertThat(reply.json().get("node").asText()).isEqualTo("sizes");
  }

  @Test
  void graphsMergeIntoAQuery() {
    String all = "CONSTRUCT WHERE { ?s ?p ?o }";
    String group =
        groups.save(
            "join",
            "{from: a, to: join}, {from: b, to: join}",
            groups.node("a", all, people),
            groups.node("b", all, places),
            groups.node("join", "SELECT ?n { :cy :livesIn/:size ?n }", null));

    assertThat(groups.run(group).column("n")).containsExactly("28");
  }

  @Test
  void aConditionGatesAStepAndTheTraceSaysWhatRan() {
    String group =
        groups.save(
            "sizes",
            "{from: any, to: homes, when: false}, {from: homes, to: sizes}, {from: any, to: after}, {from: sizes, to: after, carries: order}",
            groups.node("any", "ASK { ?s ?p ?o }", people),
            homes(""),
            sizes("city"),
            groups.node("after", "SELECT * { ?s ?p ?o }", places));

    JsonNode trace = api.post("/query-groups/" + group + "/trace", "{}").expect(200).json();

    assertThat(
            trace.get("nodes").valueStream().map(n -> n.get("key").asText() + " " + n.get("ran")))
        .containsExactly("any true", "homes false", "sizes false", "after true");
    assertThat(trace.at("/nodes/3/rows").asInt()).isEqualTo(3);
    assertThat(trace.at("/result/head/vars/0").asText()).isEqualTo("n");
    assertThat(trace.at("/result/results/bindings")).isEmpty();
  }

  @Test
  void anEarlierResultChoosesAmongListedQueriesOnly() {
    String chosen =
        "{key: chosen, backendId: '%s', choices: ['%s', '%s']}"
            .formatted(
                places,
                groups.query("least", "SELECT (MIN(?o) AS ?n) { ?s ?p ?o }"),
                groups.query("most", "SELECT (MAX(?o) AS ?n) { ?s ?p ?o }"));
    String edge = "{from: pick, to: chosen, carries: choice}";
    String unlisted = groups.query("unlisted", "SELECT (1 AS ?n) {}");

    String most = groups.node("pick", "SELECT ('most' AS ?q) {}", people);
    assertThat(groups.run(groups.save("chosen", edge, most, chosen)).column("n"))
        .containsExactly("99");
    String other = groups.node("pick", "SELECT (<" + unlisted + "> AS ?q) {}", people);
    assertThat(groups.run(groups.save("chosen", edge, other, chosen)).problem(409))
        .contains("choices");
  }

  @Test
  void savingPinsEachQueryAndKeepsItFromDeletion() {
    String query = groups.query("one", "SELECT (1 AS ?n) {}");
    String group =
        groups.save("a", "", "{key: a, targetId: '%s', backendId: '%s'}".formatted(query, people));

    api.saveVersion(query, "SELECT (2 AS ?n) {}").expect(201);

    assertThat(groups.run(group).column("n")).containsExactly("1");
    assertThat(api.delete("/queries/" + query).problem(409)).contains("query-group");
  }

  @Test
  void savingNamesTheFaultyNodeOrEdge() {
    String[] nodes = {homes(""), sizes("city")};
    String cycle = "{from: homes, to: sizes}, {from: sizes, to: homes, carries: order}";
    String twice = "{from: homes, to: sizes}, {from: homes, to: sizes}";

    assertThat(groups.attempt("sizes", cycle, nodes).problem(400))
        .contains("homes → sizes → homes");
    assertThat(groups.attempt("sizes", twice, nodes).problem(400))
        .contains("'sizes'", "filled twice");
    assertThat(
            groups.attempt("sizes", "{from: homes, to: sizes, carries: graph}", nodes).problem(400))
        .contains("The edge", "gives 'rows'");
    assertThat(groups.attempt("sizes", "{from: homes, to: size}", nodes).problem(400))
        .contains("'size'");
    assertThat(groups.attempt("nope", "", nodes).problem(400)).contains("output", "'nope'");
    assertThat(groups.attempt("homes", "", nodes[0], nodes[0]).problem(400)).contains("Two nodes");
    JsonNode verdict =
        api.post("/query-groups/validate", GroupFixture.content("sizes", twice, nodes))
            .expect(200)
            .json();
    assertThat(verdict.at("/errors/0/node").asText()).isEqualTo("sizes");
  }

  @Test
  void aGroupWithAnUpdateCountsAsAWrite() {
    String wipe =
        groups.node(
            "wipe", "DELETE {?city ?p ?o} WHERE { VALUES ?city {UNDEF} ?city ?p ?o }", places);
    String widening = "{from: homes, to: wipe, whenEmpty: unconstrained}";

    assertThat(
            groups
                .run(groups.save("homes", "{from: homes, to: wipe}", homes(""), wipe))
                .problem(400))
        .contains("counts as a write");
    assertThat(groups.attempt("homes", widening, homes(""), wipe).problem(400)).contains("widen");
  }
}
