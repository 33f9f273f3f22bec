package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.RunContext;

/** The part of {@link QueryContract} about which graphs a query sees. */
public interface DatasetContract extends BackendFixture {
  @Test
  default void fromChoosesTheDefaultGraph() throws Exception {
    try (Backend backend = open(Kit.data())) {
      assertThat(Kit.values(backend, "SELECT ?x FROM :south FROM :east { ?city :name ?x }"))
          .containsExactlyInAnyOrder("Rome", "Riga");
    }
  }

  @Test
  default void everyDefaultGraphOfTheRunCounts() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.over(List.of("south", "east"), List.of());
      assertThat(Kit.values(backend, "SELECT ?x { ?city :name ?x }", run))
          .containsExactlyInAnyOrder("Rome", "Riga");
    }
  }

  @Test
  default void theNamedGraphsOfTheRunHideTheOthers() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.over(List.of(), List.of("south", "east"));
      assertThat(Kit.values(backend, "SELECT ?x { GRAPH ?g { ?city :name ?x } }", run))
          .containsExactlyInAnyOrder("Rome", "Riga");
    }
  }

  @Test
  default void theDatasetOfTheRunOverridesFrom() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.over(List.of("east"), List.of());
      assertThat(Kit.values(backend, "SELECT ?x FROM :south { ?city :name ?x }", run))
          .containsExactly("Riga");
    }
  }
}
