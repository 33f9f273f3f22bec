package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.patiently;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.json.Json;

/** Too many callers, callers who are too slow, and a backend that is. */
class OverloadTest extends UnderPressure {
  private static final int RUNNING = 32;
  private static final int RUNNING_AND_QUEUED = RUNNING + 128;
  private static final int SECONDS = Integer.getInteger("sqlib.overloadSeconds", 10);
  private static final String WORK =
      "SELECT (SUM(?c * ?f) AS ?n) { ?a ?b ?c FILTER(?c < 10) ?d ?e ?f }";

  private record Outcome(int status, long millis) {}

  @Test
  void tenTimesTheSustainableLoad() {
    double sustainable = sustainableRate();
    int calls = (int) (10 * sustainable * SECONDS);
    assertThat(calls).as("the query is heavy enough for this client").isLessThan(10_000 * SECONDS);
    ExecutorService threads = Executors.newCachedThreadPool();
    List<CompletableFuture<Outcome>> answers = new ArrayList<>();
    long start = System.nanoTime();
    for (int call = 0; call < calls; call++) {
      LockSupport.parkNanos(start + (long) (call * 1e9 / (10 * sustainable)) - System.nanoTime());
      answers.add(CompletableFuture.supplyAsync(OverloadTest::work, threads));
    }
    long sending = millisSince(start);
    Map<Integer, List<Outcome>> byStatus =
        answers.stream().map(CompletableFuture::join).collect(groupingBy(Outcome::status));
    threads.shutdown();

    System.out.printf(
        "%.0f a second are sustainable; sent %d in %d ms%n", sustainable, calls, sending);
    byStatus.forEach(OverloadTest::report);
    assertThat(byStatus).containsKeys(200, 503);
    assertThat(byStatus.keySet()).isSubsetOf(200, 503, 504);
    query(WORK).expect(200);
  }

  private static double sustainableRate() {
    List<Outcome> done = new CopyOnWriteArrayList<>();
    Stream.generate(OverloadTest::work)
        .limit(10)
        .forEach(warmUp -> assertThat(warmUp.status()).isEqualTo(200));
    long start = System.nanoTime();
    var callers =
        new Callers(2 * Runtime.getRuntime().availableProcessors(), () -> done.add(work()));
    try (callers) {
      patiently().until(() -> millisSince(start) > 3000);
    }
    return done.size() * 1000.0 / millisSince(start);
  }

  private static Outcome work() {
    long start = System.nanoTime();
    return new Outcome(query(WORK).status(), millisSince(start));
  }

  private static void report(int status, List<Outcome> outcomes) {
    long[] millis = outcomes.stream().mapToLong(Outcome::millis).sorted().toArray();
    System.out.printf(
        "%d: %d answers, median %d ms, slowest %d ms%n",
        status, millis.length, millis[millis.length / 2], millis[millis.length - 1]);
  }

  @Test
  void aStalledBackendTurnsAwayWhatItCannotQueue() throws IOException {
    try (var store = new StalledStore()) {
      Object question = store.question(api);
      int callers = 2 * RUNNING_AND_QUEUED;
      var answers =
          Stream.generate(() -> Callers.inBackground(() -> api.post("/sparql", question).status()))
              .limit(callers)
              .toList();
      patiently()
          .until(
              () ->
                  answers.stream().filter(CompletableFuture::isDone).count() >= RUNNING_AND_QUEUED);
      assertThat(store.arrivals()).isLessThanOrEqualTo(RUNNING);
      store.release();
      assertThat(answers.stream().collect(groupingBy(CompletableFuture::join, counting())))
          .isEqualTo(Map.of(200, (long) RUNNING_AND_QUEUED, 503, (long) RUNNING_AND_QUEUED));
    }
  }

  @Test
  void readersWhoStopReadingLoseTheirPlace() throws IOException {
    String body =
        Json.write(Map.of("backendId", backend, "query", "SELECT * { " + CROSS_PRODUCT + " }"));
    Closeable readers = sendAndFallSilent(40, post(body.length()) + body);
    try (readers) {
      patiently().until(() -> runs() >= RUNNING);
      patiently().until(() -> runs() == 0);
      query("ASK {}").expect(200);
    }
  }

  @Test
  void slowDownloadsCannotFillTheHeap() throws IOException {
    for (int megabytes : List.of(20, 3)) {
      String graph =
          api.dataGraph(
              library,
              lines(megabytes * 1000, "<urn:n:%s> <urn:x:is> '" + "x".repeat(1000) + "' ."));
      String path = "/data-graphs/" + graph + "/versions/1" + (megabytes == 20 ? "/content" : "");
      Closeable readers =
          sendAndFallSilent(600, "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
      try (readers) {
        patiently()
            .during(Duration.ofSeconds(10))
            .until(() -> api.get("/health/live").status() == 200);
      }
      patiently().until(() -> api.get(path).status() == 200);
    }
  }

  @Test
  void moreSlowSendersThanThreadsLeaveTheHealthCheckAnswering() throws IOException {
    mayTurnAwayTheBystander = true;
    Closeable senders = sendAndFallSilent(1200, post(1000) + "{");
    try (senders) {
      patiently().atMost(Duration.ofSeconds(20)).until(() -> query("ASK {}").status() == 503);
      api.get("/health").expect(200);
    }
    patiently().until(() -> query("ASK {}").status() == 200);
  }

  private static String post(int length) {
    return "POST /sparql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
        + length
        + "\r\n\r\n";
  }

  private static Closeable sendAndFallSilent(int callers, String request) throws IOException {
    var sockets = Closer.create();
    for (int caller = 0; caller < callers; caller++) {
      Socket socket = sockets.register(new Socket());
      socket.setReceiveBufferSize(4096);
      socket.connect(new InetSocketAddress(api.base().getHost(), api.base().getPort()));
      socket.getOutputStream().write(request.getBytes(UTF_8));
    }
    return sockets;
  }
}
