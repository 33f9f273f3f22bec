package org.sqlib.plugin.oxigraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.GraphLoader.Mode;
import org.sqlib.spi.kit.GraphLoaderContract;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.QueryContract;
import org.sqlib.spi.kit.UpdateContract;
import org.sqlib.spi.kit.servers.Oxigraph;

class OxigraphEngineTest implements QueryContract, UpdateContract, GraphLoaderContract {
  private static final String NAMES = "SELECT ?x { ?city :name ?x }";
  private static final String EAST = "SELECT ?x { GRAPH :east { ?city :name ?x } }";

  private static Oxigraph server;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new Oxigraph(folder);
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  public Backend open(DatasetGraph data) {
    return open(data, false);
  }

  private static Backend open(DatasetGraph data, boolean union) {
    var settings = new OxigraphProvider.Settings(server.url(), null, union);
    Backend backend = new OxigraphProvider().open(settings, KitContext.EMPTY);
    Kit.update(backend, "DROP ALL ; " + Kit.insertion(data));
    return backend;
  }

  @Test
  void theUnionIsReadOnlyWhenAskedForAndNoGraphIsChosen() {
    try (Backend backend = open(Kit.data(), false)) {
      assertThat(Kit.values(backend, NAMES)).isEmpty();
    }
    try (Backend backend = open(Kit.data(), true)) {
      assertThat(Kit.values(backend, NAMES)).hasSize(4);
      assertThat(Kit.values(backend, "SELECT ?x FROM :east { ?c :name ?x }"))
          .containsExactly("Riga");
      assertThat(Kit.values(backend, NAMES, Kit.over(List.of("south"), List.of())))
          .containsExactly("Rome");
    }
  }

  @Test
  void dataThatOnlyOxigraphRefusesEmptiesNothing() {
    Node name = NodeFactory.createURI(Kit.NS + "name");
    Node unfit = NodeFactory.createURI("http://example.org/100%zz");
    try (Backend backend = open(Kit.data())) {
      GraphLoader loader = backend.capability(GraphLoader.class).orElseThrow();
      for (Mode mode : Mode.values()) {
        var error =
            Kit.assertFails(
                ErrorCode.BACKEND_FAILED,
                () ->
                    loader.load(
                        Kit.NS + "east",
                        mode,
                        sink -> {
                          sink.triple(Triple.create(name, name, name));
                          sink.triple(Triple.create(name, name, unfit));
                        },
                        Kit.run()));
        assertThat(error.detail()).contains("status 400");
        assertThat(Kit.values(backend, EAST)).containsExactly("Riga");
      }
    }
  }

  @Test
  void aMoveFromAMissingGraphKeepsItsTarget() {
    try (Backend backend = open(Kit.data())) {
      Kit.assertFails(
          ErrorCode.BACKEND_FAILED, () -> Kit.update(backend, "MOVE GRAPH :gone TO GRAPH :east"));
      assertThat(Kit.values(backend, EAST)).containsExactly("Riga");
    }
  }

  @Test
  void quadsAreNotFlattenedIntoOneGraph() {
    Node node = NodeFactory.createURI(Kit.NS + "other");
    Quad quad = Quad.create(node, node, node, node);
    try (Backend backend = open(Kit.data())) {
      GraphLoader loader = backend.capability(GraphLoader.class).orElseThrow();
      Kit.assertFails(
          ErrorCode.INVALID_INPUT,
          () -> loader.load(Kit.NS + "east", Mode.REPLACE, sink -> sink.quad(quad), Kit.run()));
      assertThat(Kit.values(backend, EAST)).containsExactly("Riga");
    }
  }

  @Test
  void deleteWhereKeepsToTheDatasetOfTheRun() {
    try (Backend backend = open(Kit.data())) {
      String text = "DELETE WHERE { GRAPH ?g { ?city :name ?x } }";
      Kit.update(backend, text, Kit.over(List.of(), List.of("north", "south")));
      assertThat(Kit.values(backend, "SELECT ?x { GRAPH ?g { ?c :name ?x } }"))
          .containsExactly("Riga");
    }
  }

  @Test
  void numbersComeBackAsTheStoreNormalisedThem() {
    try (Backend backend = open(Kit.data())) {
      Kit.update(backend, "INSERT DATA { :a :count '+7'^^xsd:int }");
      assertThat(Kit.values(backend, "SELECT ?x { :a :count ?x }")).containsExactly("7");
    }
  }
}
