package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** What a backend that takes updates must do. Any other implements {@link ReadOnlyContract}. */
public interface UpdateContract extends BackendFixture {
  @Test
  default void anInsertIsSeenByTheNextQuery() throws Exception {
    try (Backend backend = open(Kit.data())) {
      Kit.update(backend, "INSERT DATA { GRAPH :east { :lodz :name 'Łódź + & 100%' } }");
      assertThat(names(backend, "east")).containsExactly("Riga", "Łódź + & 100%");
    }
  }

  @Test
  default void aDeleteRemovesOnlyWhatItMatches() throws Exception {
    try (Backend backend = open(Kit.data())) {
      Kit.update(backend, "DELETE WHERE { GRAPH :north { :oslo ?p ?o } }");
      assertThat(names(backend, "north")).containsExactly("Bergen");
      assertThat(names(backend, "south")).containsExactly("Rome");
    }
  }

  @Test
  default void operationsRunInOrder() throws Exception {
    try (Backend backend = open(Kit.data())) {
      Kit.update(
          backend,
          """
          DELETE WHERE { GRAPH :east { ?s ?p ?o } } ;
          INSERT { GRAPH :east { ?s :name ?o } } WHERE { GRAPH :south { ?s :name ?o } }
          """);
      assertThat(names(backend, "east")).containsExactly("Rome");
    }
  }

  @Test
  default void theDatasetOfTheRunIsWhatWhereReads() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.over(List.of("south", "east"), List.of());
      Kit.update(backend, "INSERT { GRAPH :copy { ?s :name ?o } } WHERE { ?s :name ?o }", run);
      assertThat(names(backend, "copy")).containsExactly("Riga", "Rome");
    }
  }

  @Test
  default void aCancelledUpdateChangesNothing() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.run();
      run.cancellation().cancel(new SqlibException(ErrorCode.CANCELLED, "The caller left."));
      Kit.assertFails(ErrorCode.CANCELLED, () -> Kit.update(backend, "CLEAR GRAPH :east", run));
      assertThat(names(backend, "east")).containsExactly("Riga");
    }
  }

  private static List<String> names(Backend backend, String graph) {
    return Kit.values(backend, "SELECT ?x { GRAPH :" + graph + " { ?s :name ?x } }").stream()
        .sorted()
        .toList();
  }
}
