package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.QueryContract;
import org.sqlib.spi.kit.UpdateContract;
import org.sqlib.spi.kit.servers.Virtuoso;

@Tag("slow")
class VirtuosoTest implements QueryContract, UpdateContract {
  private static final String MILLION_ROWS =
      "SELECT ?a { GRAPH :numbers { ?a ?p ?x . ?b ?q ?y . ?c ?r ?z } }";

  private static Virtuoso server;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new Virtuoso(folder);
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  /** Virtuoso's default graph is the union of the others, and cannot be written. */
  @Override
  public Backend open(DatasetGraph data) {
    Backend backend = open(Map.of());
    String graphs =
        "SELECT DISTINCT ?x { GRAPH ?x { ?s ?p ?o } FILTER STRSTARTS(STR(?x), '" + Kit.NS + "') }";
    for (String graph : Kit.values(backend, graphs)) {
      Kit.update(backend, "CLEAR GRAPH <" + graph + ">");
    }
    data.addGraph(NodeFactory.createURI(Kit.NS + "default"), data.getDefaultGraph());
    data.getDefaultGraph().clear();
    // INSERT DATA refuses blank nodes here.
    Kit.update(backend, Kit.insertion(data).replace("INSERT DATA", "INSERT") + " WHERE {}");
    return backend;
  }

  private static Backend open(Map<String, Object> params) {
    Settings settings = new Settings(server.endpoint(), server.endpoint(), null, params);
    return new RemoteProvider().open(settings, KitContext.EMPTY);
  }

  @Test
  void aResultCutAtTheRowCapIsAnError() {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.assertFails(ErrorCode.BACKEND_FAILED, () -> Kit.select(backend, MILLION_ROWS)))
          .hasMessageContaining(Virtuoso.ROW_CAP + " rows");
      assertThat(Kit.select(backend, MILLION_ROWS + " LIMIT " + Virtuoso.ROW_CAP))
          .hasSize(Virtuoso.ROW_CAP);
    }
  }

  @Test
  void aGraphCutAtTheRowCapIsAnError() {
    String text = "CONSTRUCT { ?a ?b ?c } { GRAPH :numbers { ?a ?p ?x . ?b ?q ?y . ?c ?r ?z } }";
    try (Backend backend = open(Kit.data())) {
      Kit.assertFails(ErrorCode.BACKEND_FAILED, () -> Kit.construct(backend, text));
    }
  }

  @Test
  void thePartialCountOfATimeoutIsAnError() {
    String text =
        """
        SELECT (COUNT(*) AS ?x) {
          GRAPH :numbers { ?a :value ?i . ?b :value ?j . ?c :value ?k . ?d :value ?l }
          FILTER (CONTAINS(CONCAT(STR(?a), STR(?b), STR(?c), STR(?d)), "77"))
        }
        """;
    open(Kit.data()).close();
    try (Backend backend = open(Map.of("timeout", 1000))) {
      assertThat(Kit.assertFails(ErrorCode.DEADLINE_EXCEEDED, () -> Kit.select(backend, text)))
          .hasMessageContaining("S1TAT");
    }
  }
}
