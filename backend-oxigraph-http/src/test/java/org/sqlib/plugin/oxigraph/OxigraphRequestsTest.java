package org.sqlib.plugin.oxigraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.plugin.oxigraph.OxigraphProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.GraphLoader.Mode;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubEndpoint.Received;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;

/** What is sent to Oxigraph, and what is made of its refusals. */
class OxigraphRequestsTest {
  private static final String ALL = "SELECT ?x { ?x ?p ?o }";
  private static final Script DONE = exchange -> exchange.send(204, "text/plain", "");

  private final StubEndpoint stub = new StubEndpoint();

  @AfterEach
  void stop() throws IOException {
    stub.close();
  }

  @Test
  void usesTheRoutesOfEveryRelease() {
    stub.plays(exchange -> exchange.sendRows(1), DONE);
    try (Backend backend = open(false)) {
      Kit.select(backend, ALL);
      Kit.update(backend, "CLEAR DEFAULT");
      load(backend, null, Mode.ADD);
      load(backend, "urn:g#a&b", Mode.ADD);
    }
    assertThat(stub.requests())
        .extracting(Received::target)
        .containsExactly(
            "/db/query", "/db/update", "/db/store?default", "/db/store?graph=urn%3Ag%23a%26b");
    assertThat(stub.requests()).noneMatch(request -> request.body().contains("union"));
  }

  @Test
  void aDatasetIsWrittenAsFromAndNeverBesideTheUnion() {
    stub.plays(exchange -> exchange.sendRows(1));
    try (Backend backend = open(true)) {
      Kit.select(backend, ALL, Kit.over(List.of("a", "b"), List.of("c")));
    }
    assertThat(stub.lastRequest().body()).doesNotContain("&");
    assertThat(stub.lastRequest().form("query").get(0)).contains("FROM :a", "FROM :b", "NAMED :c");
  }

  @Test
  void anUpdateReadsTheUnionUnlessItChoosesItsGraphs() {
    stub.plays(DONE);
    try (Backend backend = open(true)) {
      Kit.update(backend, "INSERT { ?s :p 1 } WHERE { ?s ?p ?o }");
      Kit.update(backend, "WITH :g INSERT { ?s :p 1 } WHERE { ?s ?p ?o }");
    }
    assertThat(stub.requests())
        .extracting(request -> request.form("using-union-graph").size())
        .containsExactly(1, 0);
  }

  @Test
  void aFailedReplacementNeverPutsOrDeletesAndDropsItsStagingGraph() {
    stub.plays(DONE, exchange -> exchange.send(500, "text/plain", "No space left"), DONE);
    try (Backend backend = open(false)) {
      assertThat(
              Kit.assertFails(ErrorCode.BACKEND_FAILED, () -> load(backend, "urn:g", Mode.REPLACE)))
          .hasMessageContaining("No space left");
    }
    assertThat(stub.requests()).extracting(Received::method).containsOnly("POST");
    assertThat(stub.requests().get(0).target()).startsWith("/db/store?graph=urn%3Asqlib%3Astaging");
    assertThat(stub.lastRequest().form("update").get(0))
        .startsWith("DROP SILENT GRAPH <urn:sqlib:staging:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "relative", "urn:a> ; DROP ALL #", "urn:a\\u003E"})
  void aGraphMustBeNamedByAnIri(String graph) {
    try (Backend backend = open(false)) {
      Kit.assertFails(ErrorCode.INVALID_INPUT, () -> load(backend, graph, Mode.REPLACE));
    }
    assertThat(stub.requests()).isEmpty();
  }

  @Test
  void aReadOnlyServerIsReportedAsOne() {
    stub.plays(exchange -> exchange.send(403, "text/plain", "The server is read-only"));
    try (Backend backend = open(false)) {
      Kit.assertFails(ErrorCode.READ_ONLY_BACKEND, () -> Kit.update(backend, "CLEAR DEFAULT"));
      Kit.assertFails(ErrorCode.READ_ONLY_BACKEND, () -> load(backend, null, Mode.ADD));
    }
  }

  @Test
  void aBodyOverTheServersLimitIsReportedInItsWords() {
    stub.plays(exchange -> exchange.send(400, "text/plain", "limited to 134217728 bytes"));
    try (Backend backend = open(false)) {
      assertThat(Kit.assertFails(ErrorCode.BACKEND_FAILED, () -> Kit.update(backend, "CLEAR ALL")))
          .hasMessageContaining("limited to 134217728 bytes");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/query", "/sparql/", "/?union-default-graph"})
  void theUrlIsTheServersAlone(String suffix) {
    Settings settings = new Settings(stub.url(suffix), null, null);
    Kit.assertFails(
        ErrorCode.INVALID_INPUT, () -> new OxigraphProvider().check(settings, KitContext.EMPTY));
  }

  private Backend open(boolean union) {
    return new OxigraphProvider()
        .open(new Settings(stub.url("/db/"), null, union), KitContext.EMPTY);
  }

  private static void load(Backend backend, String graph, Mode mode) {
    backend
        .capability(GraphLoader.class)
        .orElseThrow()
        .load(
            graph, mode, sink -> Kit.turtle(":a :b :c .").find().forEach(sink::triple), Kit.run());
  }
}
