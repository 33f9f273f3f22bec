package org.sqlib.patch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.TAIL;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.rdfpatch.RDFPatchOps;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.util.IsoMatcher;
import org.apache.jena.update.UpdateAction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlib.Api;
import org.sqlib.json.Json;
import org.sqlib.patch.PatchStores.Kind;
import org.sqlib.spi.kit.servers.Oxigraph;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;
import org.sqlib.spi.kit.servers.StubExchange;

class PatchesTest {
  private static final String DATA =
      "<a:1> <a:state> 'open' . <a:2> <a:state> 'done' . GRAPH <a:g> { <a:3> <a:p> <a:4> }";
  private static final String FINISH =
      "DELETE { ?s <a:state> 'open' } INSERT { ?s <a:state> 'done' } WHERE { ?s <a:state> 'open' }";

  private static PatchStores stores;

  @BeforeAll
  static void start(@TempDir Path folder) {
    stores = new PatchStores(folder);
  }

  @AfterAll
  static void stop() {
    stores.close();
  }

  @ParameterizedTest
  @EnumSource
  void aPatchIsPreviewedAppliedAndRevertedOnceEach(Kind kind) {
    String backend = holding(kind, DATA);
    Api.Reply preview =
        stores.preview(
            backend,
            FINISH + " ; INSERT DATA { <a:2> <a:state> 'done' } ; DELETE DATA { <a:9> <a:p> 1 }");
    JsonNode patch = preview.expect(200).json();
    assertThat(lines(patch, "deletions")).containsExactly("<a:1> <a:state> \"open\" .");
    assertThat(lines(patch, "additions")).containsExactly("<a:1> <a:state> \"done\" .");
    assertThat(patch.get("additionCount").asInt())
        .isEqualTo(patch.get("deletionCount").asInt())
        .isOne();
    assertHolds(backend, DATA);
    assertThat(stores.revert(preview).problem(409)).contains("not been applied");

    assertThat(stores.apply(preview).expect(200).json().get("atomic").asBoolean())
        .isEqualTo(kind == Kind.MEMORY);
    assertHolds(backend, DATA.replace("open", "done"));
    assertThat(stores.apply(preview).problem(409)).contains("already");

    stores.revert(preview).expect(200);
    assertHolds(backend, DATA);
    stores.apply(preview).problem(409);
    JsonNode latest =
        stores.api().get("/patches?limit=1&backendId=" + backend).expect(200).json().at("/items/0");
    assertThat(latest.get("id")).isEqualTo(patch.get("id"));
    assertThat(latest.get("status").asText()).isEqualTo("reverted");
    assertThat(latest.get("appliedBy").asText()).isEqualTo(latest.get("revertedBy").asText());
  }

  @ParameterizedTest
  @EnumSource
  void dataThatHasMovedOnIsA409AndUnrelatedChangesAreNot(Kind kind) {
    for (String meanwhile :
        List.of(
            "DELETE DATA { <a:1> <a:state> 'open' }",
            "INSERT DATA { <a:1> <a:state> 'done' }",
            "INSERT DATA { <a:5> <a:state> 'open' }")) {
      String backend = holding(kind, DATA);
      Api.Reply preview = stores.preview(backend, FINISH);
      stores.update(backend, meanwhile);
      DatasetGraph before = stores.contents(backend);
      assertThat(stores.apply(preview).problem(409)).contains("has changed");
      assertThat(IsoMatcher.isomorphic(before, stores.contents(backend))).isTrue();

      holding(kind, DATA + " <a:6> <a:other> 1");
      stores.apply(preview).expect(200);
      stores.update(backend, "DELETE DATA { <a:1> <a:state> 'done' }");
      stores.revert(preview).problem(409);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConditionThatNoLongerHoldsIsA409(Kind kind) {
    String backend = holding(kind, DATA);
    Api.Reply preview =
        stores.preview(backend, "INSERT { ?s <a:paid> true } WHERE { ?s <a:state> 'done' }");
    stores.update(backend, "DELETE DATA { <a:2> <a:state> 'done' }");
    stores.apply(preview).problem(409);
  }

  @ParameterizedTest
  @EnumSource
  void whatWasPreviewedIsWrittenEvenIfItCameFromChance(Kind kind) {
    String backend = holding(kind, "");
    Api.Reply preview =
        stores.preview(backend, "INSERT { <a:1> <a:id> ?id } WHERE { BIND(STRUUID() AS ?id) }");
    stores.apply(preview).expect(200);
    assertHolds(backend, lines(preview.json(), "additions").get(0));
  }

  @ParameterizedTest
  @EnumSource
  void awkwardTermsSurviveTheLog(Kind kind) {
    String data =
        "<a:1> <a:p> 'a\\nb\\r\\\"\\u2028é😀', 'x'@en-GB, 'y'@ar--rtl, 01, 'z'^^<a:t>, <<( <a:1> <a:p> 2 )>>";
    String backend = holding(kind, "");
    Api.Reply preview = stores.preview(backend, "INSERT DATA { " + data + " }");
    stores.apply(preview).expect(200);
    assertHolds(backend, data);
    stores.revert(preview).expect(200);
    assertHolds(backend, "");
  }

  @Test
  void aSavedUpdateTakesItsArgumentsAsUpdateDoes() {
    Api api = stores.api();
    String library =
        api.create(
            "/libraries", Map.of("name", "Saved", "defaultBackend", holding(Kind.MEMORY, DATA)));
    String target =
        api.query(library, "forget", "DELETE { ?s ?p ?o } WHERE { VALUES ?o { UNDEF } ?s ?p ?o }");
    Object arguments =
        Json.parse(
            "[{'head': {'vars': ['o']}, 'results': {'bindings': [{'o': {'type': 'literal', 'value': 'done'}}]}}]"
                .replace('\'', '"'));
    String set = api.member("/argument-sets", library, "done");
    api.post(
            "/argument-sets/" + set + "/versions",
            Map.of("argumentSetVersion", Map.of("arguments", arguments)))
        .expect(201);
    for (var given : Map.of("arguments", arguments, "argumentSetIds", List.of(set)).entrySet()) {
      Api.Reply preview =
          api.post(
              "/patches/preview", Map.of("targetId", target, given.getKey(), given.getValue()));
      assertThat(lines(preview.expect(200).json(), "deletions"))
          .containsExactly("<a:2> <a:state> \"done\" .");
    }
    api.post("/patches/preview", Map.of("targetId", target)).problem(400);
  }

  @Test
  void ofCallersWhoRaceOneApplies() {
    Api.Reply preview = stores.preview(holding(Kind.FUSEKI, DATA), FINISH);
    assertThat(IntStream.range(0, 4).parallel().map(n -> stores.apply(preview).status()))
        .containsExactlyInAnyOrder(200, 409, 409, 409);
  }

  @Test
  void rdfPatchIsReadByJena() {
    String backend = holding(Kind.MEMORY, DATA);
    String id =
        stores
            .preview(backend, FINISH + "; CLEAR GRAPH <a:g> ; INSERT DATA { [] <a:p> 'é' }")
            .json()
            .get("id")
            .asText();
    String text =
        stores
            .api()
            .with("Accept", "application/rdf-patch")
            .get("/patches/" + id)
            .expect(200)
            .text();
    DatasetGraph patched = DatasetGraphFactory.createTxnMem();
    UpdateAction.parseExecute("INSERT DATA { " + DATA + " }", patched);
    RDFPatchOps.applyChange(patched, new ByteArrayInputStream(text.getBytes(UTF_8)));
    assertThat(
            IsoMatcher.isomorphic(
                patched, dataset("<a:1> <a:state> 'done' . <a:2> <a:state> 'done' . [] <a:p> 'é'")))
        .isTrue();
  }

  @Test
  void blankNodesAreExactInMemoryAndRefusedWhereTheyCannotBeNamed() {
    String data = "<a:1> <a:p> [ <a:q> 1 ]";
    String text = "DELETE { ?b <a:q> 1 } INSERT { ?b <a:q> 2 } WHERE { ?b <a:q> 1 }";
    String memory = holding(Kind.MEMORY, data);
    Api.Reply preview = stores.preview(memory, text);
    stores.apply(preview).expect(200);
    assertHolds(memory, "<a:1> <a:p> [ <a:q> 2 ]");
    stores.revert(preview).expect(200);
    assertHolds(memory, data);

    String remote = holding(Kind.FUSEKI, "");
    Api.Reply minting = stores.preview(remote, "INSERT DATA { " + data + " }");
    stores.apply(minting).expect(200);
    assertThat(stores.revert(minting).problem(400)).contains("blank nodes");
    assertThat(stores.preview(remote, text).problem(400)).contains("blank node");
    assertHolds(remote, data);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("slow")
  void loadQueriesAndHugeChangesAreRefused(Kind kind) {
    String numbers =
        IntStream.range(0, 50).mapToObj(n -> "<a:" + n + ">").collect(Collectors.joining(" "));
    String huge =
        "INSERT { ?s ?p ?o } WHERE { VALUES ?s { %1$s } VALUES ?p { %1$s } VALUES ?o { %1$s } }"
            .formatted(numbers);
    assertThat(stores.preview(stores.backend(kind), "LOAD SILENT <a:data>").problem(400))
        .contains("LOAD");
    assertThat(stores.preview(stores.backend(kind), "ASK {}").problem(400))
        .contains("not an update");
    assertThat(stores.preview(stores.backend(kind), huge).problem(413)).contains("100000");
  }

  @Test
  void aReadOnlyBackendCanBePreviewedButNotPatched() {
    Api api = stores.api();
    String backend =
        api.memoryBackend(api.dataGraph(api.library("Fixed"), "<a:1> <a:state> 'open' ."));
    Api.Reply preview = stores.preview(backend, FINISH);
    assertThat(lines(preview.expect(200).json(), "deletions")).hasSize(1);
    assertThat(stores.apply(preview).problem(400)).contains("does not take updates");
  }

  /** Whatever is not refused has exactly the effect that Jena's own update engine has. */
  @ParameterizedTest
  @EnumSource
  @Tag("slow")
  void aRandomSequenceOfOperationsHasJenasEffect(Kind kind) {
    Random random = new Random(11);
    int exact = 0;
    for (int round = 0; round < 40; round++) {
      String data =
          Stream.generate(() -> randomQuad(random, "<a:1>", "<a:2>"))
              .limit(6)
              .collect(Collectors.joining(" "));
      String text =
          Stream.generate(() -> randomOperation(random))
              .limit(3)
              .collect(Collectors.joining(" ; "));
      String backend = holding(kind, data);
      Api.Reply preview = stores.preview(backend, text);
      if (kind == Kind.MEMORY || !preview.text().contains("cannot be previewed exactly")) {
        stores.apply(preview).expect(200);
        DatasetGraph expected = DatasetGraphFactory.createTxnMem();
        UpdateAction.parseExecute("INSERT DATA { " + data + " } ; " + text, expected);
        assertThat(stores.contents(backend).stream())
            .as("%s on %s", text, data)
            .containsExactlyInAnyOrderElementsOf(expected.stream().toList());
        exact++;
      }
    }
    assertThat(exact).isGreaterThan(15);
  }

  @Test
  void onOxigraphAUnionDefaultGraphIsRefusedUnlessTheGraphIsNamed(@TempDir Path folder)
      throws IOException {
    try (Oxigraph store = new Oxigraph(folder)) {
      String plain = stores.create("oxigraph-http", Map.of("url", store.url()));
      String union =
          stores.create("oxigraph-http", Map.of("url", store.url(), "unionDefaultGraph", true));
      stores.update(plain, "DROP ALL ; INSERT DATA { GRAPH <a:g> { <a:1> <a:state> 'open' } }");
      assertThat(stores.preview(union, FINISH).problem(400)).contains("union");
      Api.Reply preview = stores.preview(union, "WITH <a:g> " + FINISH);
      stores.apply(preview).expect(200);
      assertHolds(plain, "GRAPH <a:g> { <a:1> <a:state> 'done' }");
    }
  }

  @Test
  void aStoreThatMayInferIsRefusedUntilInferenceIsOff() throws IOException {
    try (StubEndpoint stub = new StubEndpoint().plays(exchange -> exchange.sendRows(0))) {
      String url = stub.url("/repositories/a");
      assertThat(
              stores
                  .preview(stores.create("sparql-remote", Map.of("queryEndpoint", url)), FINISH)
                  .problem(400))
          .contains("infer");
      Map<String, Object> off = Map.of("queryEndpoint", url, "params", Map.of("infer", false));
      stores.preview(stores.create("sparql-remote", off), FINISH).expect(200);
    }
  }

  @Test
  void aWriteThatIsLostOrIgnoredLeavesThePatchUncertain() throws IOException {
    for (Script write :
        List.<Script>of(StubExchange::drop, exchange -> exchange.send(204, "text/plain", ""))) {
      Script holdingNothing = exchange -> exchange.send(200, JSON, HEAD + TAIL);
      try (StubEndpoint stub = new StubEndpoint()) {
        stub.plays(
            exchange ->
                (exchange.request().form("update").isEmpty() ? holdingNothing : write)
                    .play(exchange));
        String backend =
            stores.create(
                "sparql-remote",
                Map.of("queryEndpoint", stub.url("/"), "updateEndpoint", stub.url("/")));
        Api.Reply preview = stores.preview(backend, "INSERT DATA { <a:1> <a:p> 1 }");
        stores.apply(preview).problem(502);
        assertThat(stores.apply(preview).problem(409)).contains("answer was lost");
      }
    }
  }

  private static String randomOperation(Random random) {
    String graph = "<a:g" + random.nextInt(2) + ">";
    return switch (random.nextInt(9)) {
      case 0, 1 -> "INSERT DATA { " + randomQuad(random, "<a:1>", "<a:2>") + " }";
      case 2 -> "DELETE DATA { " + randomQuad(random, "<a:1>", "<a:2>") + " }";
      case 3 -> "DELETE WHERE { " + randomQuad(random, "?s", "<a:2>") + " }";
      case 4 ->
          "WITH "
              + graph
              + " DELETE { ?s <a:p0> ?o } INSERT { ?o <a:p1> ?s } WHERE { ?s <a:p0> ?o }";
      case 5 ->
          "INSERT { ?s <a:p2> ?s } WHERE { ?s <a:p0> ?o FILTER NOT EXISTS { "
              + randomQuad(random, "?s", "?o")
              + " } }";
      case 6 ->
          "CLEAR SILENT " + List.of("DEFAULT", "NAMED", "GRAPH " + graph).get(random.nextInt(3));
      case 7 ->
          "INSERT { GRAPH " + graph + " { ?s <a:p2> ?o } } USING <a:g0> WHERE { ?s <a:p1>+ ?o }";
      default -> List.of("ADD", "COPY", "MOVE").get(random.nextInt(3)) + " DEFAULT TO " + graph;
    };
  }

  private static String randomQuad(Random random, String... terms) {
    String triple =
        terms[random.nextInt(2)]
            + " <a:p"
            + random.nextInt(3)
            + "> "
            + terms[random.nextInt(2)]
            + " .";
    return random.nextBoolean()
        ? triple
        : "GRAPH <a:g" + random.nextInt(2) + "> { " + triple + " }";
  }

  private static String holding(Kind kind, String data) {
    stores.update(stores.backend(kind), "DROP ALL ; INSERT DATA { " + data + " }");
    return stores.backend(kind);
  }

  private static void assertHolds(String backend, String data) {
    DatasetGraph contents = stores.contents(backend);
    assertThat(IsoMatcher.isomorphic(contents, dataset(data))).as("%s", contents).isTrue();
  }

  private static DatasetGraph dataset(String data) {
    DatasetGraph dataset = DatasetGraphFactory.create();
    UpdateAction.parseExecute("INSERT DATA { " + data + " }", dataset);
    return dataset;
  }

  private static List<String> lines(JsonNode patch, String field) {
    return patch.get(field).valueStream().map(JsonNode::asText).toList();
  }
}
