package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.riot.system.StreamRDF;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.GraphLoader.Mode;
import org.sqlib.spi.SqlibException;

/** What a backend that offers {@link GraphLoader} must do. */
public interface GraphLoaderContract extends BackendFixture {
  @Test
  default void addingKeepsWhatTheGraphHeld() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(load(backend, "east", Mode.ADD, triples(":a :name 'Kyiv', 'Київ' .")))
          .isEqualTo(2);
      assertThat(names(backend, "east")).containsExactlyInAnyOrder("Riga", "Kyiv", "Київ");
    }
  }

  @Test
  default void replacingTouchesOneGraphAndLeavesNoOtherBehind() throws Exception {
    String graphs = "SELECT DISTINCT ?x { GRAPH ?x { ?s ?p ?o } } ORDER BY ?x";
    try (Backend backend = open(Kit.data())) {
      List<String> before = Kit.values(backend, graphs);
      load(backend, "east", Mode.REPLACE, triples(":a :name 'Kyiv' ."));
      assertThat(names(backend, "east")).containsExactly("Kyiv");
      assertThat(Kit.values(backend, graphs)).isEqualTo(before);
    }
  }

  @Test
  default void replacingTheDefaultGraphKeepsTheNamedOnes() throws Exception {
    try (Backend backend = open(Kit.data())) {
      GraphLoader loader = backend.capability(GraphLoader.class).orElseThrow();
      loader.load(null, Mode.REPLACE, triples(":library :opened 2001 ."), Kit.run());
      assertThat(Kit.values(backend, "SELECT ?x { :library :opened ?x }")).containsExactly("2001");
      assertThat(names(backend, "east")).containsExactly("Riga");
    }
  }

  @Test
  default void replacingWithNothingEmptiesTheGraph() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(load(backend, "east", Mode.REPLACE, triples(""))).isZero();
      assertThat(names(backend, "east")).isEmpty();
    }
  }

  @Test
  default void aSourceThatFailsLeavesTheGraphAsItWas() throws Exception {
    Consumer<StreamRDF> failing =
        triples(":a :name 'Kyiv' .")
            .andThen(
                sink -> {
                  throw SqlibException.invalid("The data does not parse.");
                });
    try (Backend backend = open(Kit.data())) {
      for (Mode mode : Mode.values()) {
        Kit.assertFails(ErrorCode.INVALID_INPUT, () -> load(backend, "east", mode, failing));
        assertThat(names(backend, "east")).containsExactly("Riga");
      }
    }
  }

  private static Consumer<StreamRDF> triples(String turtle) {
    return sink -> Kit.turtle(turtle).find().forEach(sink::triple);
  }

  private static long load(Backend backend, String graph, Mode mode, Consumer<StreamRDF> source) {
    GraphLoader loader = backend.capability(GraphLoader.class).orElseThrow();
    return loader.load(Kit.NS + graph, mode, source, Kit.run());
  }

  private static List<String> names(Backend backend, String graph) {
    return Kit.values(backend, "SELECT ?x { GRAPH :" + graph + " { ?s :name ?x } }");
  }
}
