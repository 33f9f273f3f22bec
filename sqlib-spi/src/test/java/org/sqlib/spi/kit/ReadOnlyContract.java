package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;

/** What a backend that takes no updates must do. */
public interface ReadOnlyContract extends BackendFixture {
  @Test
  default void refusesAnUpdateAndKeepsItsData() throws Exception {
    try (Backend backend = open(Kit.data())) {
      Kit.assertFails(ErrorCode.READ_ONLY_BACKEND, () -> Kit.update(backend, "CLEAR GRAPH :east"));
      assertThat(Kit.ask(backend, "ASK { GRAPH :east { :riga ?p ?o } }")).isTrue();
    }
  }
}
