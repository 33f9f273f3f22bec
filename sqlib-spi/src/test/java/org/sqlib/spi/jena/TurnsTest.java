package org.sqlib.spi.jena;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.spi.Backend;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Kit;

class TurnsTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final String ENDLESS =
      "SELECT (COUNT(*) AS ?x) { GRAPH :numbers { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o . ?p ?q ?r } }";

  @Test
  @Timeout(60)
  void endlessRunsHoldEveryTurnYetOthersFinishAndAllTurnsComeBack() throws Exception {
    Backend backend = DatasetBackend.immutable(Kit.data());
    Cancellation cancellation = new Cancellation();
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<?>> endless = new ArrayList<>();
    try {
      for (int i = 0; i < 2 * CORES; i++) {
        endless.add(
            threads.submit(
                () -> Kit.assertFails(ErrorCode.CANCELLED, () -> count(backend, cancellation))));
      }
      while (Turns.freeCores() > 0 && !Thread.currentThread().isInterrupted()) {
        LockSupport.parkNanos(1_000_000);
      }
      String lengthy =
          "SELECT (COUNT(*) AS ?x) { SELECT * { GRAPH :numbers { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } } LIMIT 500000 }";
      assertThat(Kit.values(backend, lengthy)).containsExactly("500000");
    } finally {
      cancellation.cancel(new SqlibException(ErrorCode.CANCELLED, "The test is over."));
      threads.shutdown();
    }
    for (Future<?> run : endless) {
      run.get();
    }
    assertThat(Turns.freeCores()).isEqualTo(CORES);
  }

  private static void count(Backend backend, Cancellation cancellation) {
    RunContext run = RunContext.within(Duration.ofMinutes(1), cancellation);
    try (var result = (QueryResult.Rows) backend.query(Kit.query(ENDLESS), run)) {
      result.rows().forEachRemaining(row -> {});
    }
  }
}
