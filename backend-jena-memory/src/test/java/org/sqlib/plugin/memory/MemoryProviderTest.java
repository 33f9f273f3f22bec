package org.sqlib.plugin.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.Kit.assertFails;

import java.util.List;
import java.util.Optional;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFOps;
import org.apache.jena.sparql.core.DatasetGraph;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.sqlib.plugin.memory.MemorySettings.Source;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.QueryContract;
import org.sqlib.spi.kit.ReadOnlyContract;
import org.sqlib.spi.kit.UpdateContract;

class MemoryProviderTest {
  private static final MemoryProvider PROVIDER = new MemoryProvider();
  private static final List<Source> DATA = List.of(new Source("data", null, null));

  /** Every data graph is the same dataset, and every rule set turns triples round. */
  private record Host(DatasetGraph data, boolean isReplicated) implements BackendContext {
    @Override
    public String name() {
      return "test";
    }

    @Override
    public <T> Optional<T> operatorSettings(String section, Class<T> type) {
      return Optional.empty();
    }

    @Override
    public void readDataGraph(String id, StreamRDF sink) {
      StreamRDFOps.sendDatasetToStream(data, sink);
    }

    @Override
    public void infer(String ruleSetId, Graph base, StreamRDF sink) {
      base.find()
          .toList()
          .forEach(
              t -> sink.triple(Triple.create(t.getPredicate(), t.getSubject(), t.getObject())));
    }
  }

  @Nested
  class ReadOnly implements QueryContract, ReadOnlyContract {
    @Override
    public Backend open(DatasetGraph data) {
      return PROVIDER.open(new MemorySettings(DATA, null, null), new Host(data, true));
    }
  }

  @Nested
  class Scratch implements QueryContract, UpdateContract {
    @Override
    public Backend open(DatasetGraph data) {
      return PROVIDER.open(new MemorySettings(DATA, true, null), new Host(data, false));
    }
  }

  @Test
  void aSourcesGraphTakesOnlyItsDefaultGraph() {
    Backend backend =
        open(new MemorySettings(List.of(new Source(null, "v1", Kit.NS + "g")), null, null));
    assertThat(Kit.ask(backend, "ASK { ?s ?p ?o }")).isFalse();
    assertThat(Kit.values(backend, "SELECT ?x { GRAPH :g { ?s ?p ?x } }")).containsExactly("1901");
    assertThat(Kit.ask(backend, "ASK { GRAPH :east { :riga ?p ?o } }")).isTrue();
  }

  @Test
  void namingAMissingGraphDoesNotCreateIt() {
    Backend backend = open(new MemorySettings(null, null, null));
    assertThat(
            Kit.ask(
                backend,
                "ASK FROM :a FROM NAMED :b { { ?s ?p ?o } UNION { GRAPH :b { ?s ?p ?o } } }"))
        .isFalse();
    assertThat(Kit.ask(backend, "ASK { GRAPH ?g {} }")).isFalse();
  }

  @Test
  void addsWhatARuleSetInfers() {
    MemorySettings settings = new MemorySettings(DATA, null, "rules");
    assertThat(PROVIDER.references(settings)).containsExactly("data", "rules");
    assertThat(Kit.ask(open(settings), "ASK { :library :opened 1901 . :opened :library 1901 }"))
        .isTrue();
  }

  @Test
  void refusesBadSettings() {
    for (MemorySettings settings :
        List.of(
            new MemorySettings(null, true, null),
            new MemorySettings(List.of(new Source("a", "b", null)), null, null),
            new MemorySettings(List.of(new Source(null, null, null)), null, null),
            new MemorySettings(List.of(new Source("a", null, "not an IRI")), null, null))) {
      assertFails(
          ErrorCode.INVALID_INPUT, () -> PROVIDER.check(settings, new Host(Kit.data(), true)));
    }
  }

  private static Backend open(MemorySettings settings) {
    return PROVIDER.open(settings, new Host(Kit.data(), false));
  }
}
