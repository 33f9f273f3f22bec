package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.patiently;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;

/**
 * Tests that ask too much of one server with a 512 MB heap. Throughout each, the health check and a
 * bystander's every query must succeed.
 */
@Tag("slow")
abstract class UnderPressure {
  static final String CROSS_PRODUCT = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l";
  static final String NUMBERS = lines(1000, "<urn:n:%1$s> <urn:x:is> %1$s .");

  @TempDir static Path folder;
  static Api api;
  static String library;
  static String backend;
  private static Replica replica;
  private static Object bystandersQuestion;

  /** For a test that leaves the server no thread for anyone. */
  volatile boolean mayTurnAwayTheBystander;

  private final AtomicLong slowestHealth = new AtomicLong();
  private Callers bystander;
  private long began;

  @BeforeEach
  void standBy() throws IOException {
    if (replica == null || !replica.isAlive()) {
      replica = Replica.alone(folder, Map.of("SQLIB_RUN_TIMEOUT", "15s"), "{}");
      api = replica.api();
      library = api.library("Pressure");
      String graph = api.dataGraph(library, NUMBERS);
      backend = api.memoryBackend(graph);
      bystandersQuestion =
          Map.of("backendId", api.memoryBackend(graph), "query", "SELECT ?n { <urn:n:7> ?p ?n }");
      api.get("/health").expect(200);
    }
    began = System.nanoTime();
    bystander = new Callers(1, this::carryOn);
  }

  private void carryOn() {
    long asked = System.nanoTime();
    api.get("/health").expect(200);
    slowestHealth.accumulateAndGet(millisSince(asked), Math::max);
    Api.Reply reply = api.post("/sparql", bystandersQuestion);
    if (!mayTurnAwayTheBystander || reply.status() != 503) {
      assertThat(reply.column("n")).containsExactly("7");
    }
    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
  }

  @AfterEach
  void nobodyElseSuffered(TestInfo test) throws IOException {
    System.out.printf(
        "%s: %d ms, slowest health check %s ms%n",
        test.getDisplayName(), millisSince(began), slowestHealth);
    try {
      bystander.close();
    } finally {
      // A JVM that has run out of memory takes a moment to exit.
      assertThat(replica.log()).doesNotContain("OutOfMemoryError");
      assertThat(replica.isAlive()).as(replica.log()).isTrue();
    }
    patiently().ignoreExceptions().until(() -> runs() == 0);
  }

  @AfterAll
  static void stop() {
    replica.close();
    replica = null;
  }

  static Api.Reply query(String text) {
    return api.post("/sparql", Map.of("backendId", backend, "query", text));
  }

  static int runs() {
    return api.get("/runs").expect(200).json().get("total").asInt();
  }

  static String lines(int count, String pattern) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(Collectors.joining("\n"));
  }

  static long millisSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1_000_000;
  }
}
