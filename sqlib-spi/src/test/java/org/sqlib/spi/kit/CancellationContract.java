package org.sqlib.spi.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.sqlib.spi.Backend;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** The part of {@link QueryContract} about stopping: a run ends in its cancellation's own error. */
public interface CancellationContract extends BackendFixture {
  @Test
  default void aCancelledRunDoesNotAnswer() throws Exception {
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.run();
      run.cancellation().cancel(new SqlibException(ErrorCode.CANCELLED, "The caller left."));
      Kit.assertFails(ErrorCode.CANCELLED, () -> Kit.select(backend, "SELECT * { ?s ?p ?o }", run));
    }
  }

  @Test
  default void cancellingBetweenRowsNeverLooksLikeTheEnd() throws Exception {
    RunContext run = Kit.run();
    String text = "SELECT * { GRAPH :numbers { ?a ?p ?x . ?b ?q ?y } }";
    try (Backend backend = open(Kit.data());
        QueryResult result = backend.query(Kit.query(text), run)) {
      var rows = ((QueryResult.Rows) result).rows();
      rows.next();
      run.cancellation().cancel(new SqlibException(ErrorCode.CANCELLED, "The caller left."));
      Kit.assertFails(ErrorCode.CANCELLED, () -> rows.forEachRemaining(row -> {}));
    }
  }

  @Test
  @Timeout(value = 25, threadMode = ThreadMode.SEPARATE_THREAD)
  default void aLongQueryStopsAndTheBackendStillAnswers() throws Exception {
    String text =
        """
        SELECT (COUNT(*) AS ?x) {
          GRAPH :numbers { ?a :value ?i . ?b :value ?j . ?c :value ?k . ?d :value ?l }
          FILTER (CONTAINS(CONCAT(STR(?a), STR(?b), STR(?c), STR(?d)), "77"))
        }
        """;
    try (Backend backend = open(Kit.data())) {
      RunContext run = Kit.run();
      var late = new SqlibException(ErrorCode.DEADLINE_EXCEEDED, "Out of time.");
      CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
          .execute(() -> run.cancellation().cancel(late));
      Kit.assertFails(ErrorCode.DEADLINE_EXCEEDED, () -> Kit.select(backend, text, run));
      assertThat(Kit.ask(backend, "ASK { :library ?p ?o }")).isTrue();
    }
  }
}
