package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.spi.kit.servers.ServerProcess;

/** A steady mix of work, after which the process holds no more than it did once it was warm. */
@Tag("slow")
class SoakTest {
  private static final Duration LENGTH =
      Duration.ofSeconds(Integer.getInteger("sqlib.soakSeconds", 600));
  private static final int JOBS_A_SECOND = Integer.getInteger("sqlib.soakRate", 25);
  private static final int CALLERS = 4;
  private static final int SAMPLES = 10;
  private static final long HEAP_NOISE_KIBIBYTES = 512;

  private record Sample(long heapKibibytes, long threads, long descriptors, long connections) {}

  private Api api;
  private String library;
  private String graph;
  private String backend;
  private String query;
  private Object remoteQuestion;

  @Test
  void nothingGrows(@TempDir Path folder) throws IOException {
    DatabaseSettings database = TestDatabases.create();
    int adminPort = ServerProcess.freePort();
    var variables = new HashMap<>(Replica.joined(Databases.variables(database), Replica.SIGN_IN));
    variables.put("ADMIN_PORT", String.valueOf(adminPort));
    String cities = Json.write(Prerequisites.checkout().resolve("examples/cities").toString());
    try (var replica = new Replica(folder, variables, "folders: [" + cities + "]");
        var store = new StalledStore()) {
      store.release();
      prepare(replica.api().bearing(Replica.ADMIN_KEY), store);
      List<IntConsumer> jobs = jobs();
      var done = new AtomicInteger();
      var pace = RateLimiter.create(JOBS_A_SECOND);
      List<Sample> samples = new ArrayList<>();
      var callers =
          new Callers(
              CALLERS,
              () -> {
                pace.acquire();
                int number = done.incrementAndGet();
                jobs.get(number % jobs.size()).accept(number);
              });
      try (callers) {
        while (samples.size() < SAMPLES) {
          Uninterruptibles.sleepUninterruptibly(LENGTH.dividedBy(SAMPLES));
          samples.add(sample(new Api(URI.create("http://127.0.0.1:" + adminPort)), database));
          System.out.println(done + " jobs: " + samples.get(samples.size() - 1));
        }
      }
      assertLevel(samples, Sample::heapKibibytes, HEAP_NOISE_KIBIBYTES);
      assertLevel(samples, Sample::threads, CALLERS);
      assertLevel(samples, Sample::descriptors, 2 * CALLERS);
      assertLevel(samples, Sample::connections, CALLERS);
      assertThat(replica.log()).doesNotContain("ERROR");
    }
  }

  /** The least of the last samples, since work in flight adds to any one of them. */
  private static void assertLevel(List<Sample> samples, ToLongFunction<Sample> figure, long noise) {
    long warm = samples.subList(1, 4).stream().mapToLong(figure).max().orElseThrow();
    long last =
        samples.subList(SAMPLES - 2, SAMPLES).stream().mapToLong(figure).min().orElseThrow();
    assertThat(last).as("%s", samples).isPositive().isLessThanOrEqualTo(warm + noise);
  }

  private void prepare(Api admin, StalledStore store) {
    api = admin;
    library = api.library("Soak");
    graph = api.dataGraph(library, data(0));
    backend = api.memoryBackend(graph);
    query = api.query(library, "all", "SELECT * { ?s ?p ?o }");
    remoteQuestion = store.question(api);
  }

  private List<IntConsumer> jobs() {
    return List.of(
        n -> api.get("/tools/cities/by-country?country=Japan").expect(200),
        n -> api.post("/execute", Map.of("targetId", query, "backendId", backend)).expect(200),
        n ->
            api.post(
                    "/execute",
                    Map.of(
                        "targetId", query, "dataGraphs", List.of(Map.of("contentString", data(n)))))
                .expect(200),
        n -> ask(backend, "SELECT (" + n + " AS ?n) { ?s ?p ?o } ORDER BY ?o").expect(200),
        n -> ask(backend, "SELECT broken " + n).problem(400),
        n -> api.post("/sparql", remoteQuestion).expect(200),
        n ->
            api.post(
                    "/srl/run",
                    Map.of(
                        "srl",
                        "RULE { ?s <urn:x:has> ?o } WHERE { ?s <urn:x:is> ?o } DATA { "
                            + data(n)
                            + " }"))
                .expect(200),
        n -> api.post("/catalog/search", Map.of("query", "cities " + n)).expect(200),
        n -> api.bearing("wrong-" + n).get("/libraries").problem(401),
        this::converse,
        this::change);
  }

  private void converse(int number) {
    WireClient client =
        WireClient.at(api.base().resolve("/mcp"))
            .with("Authorization", "Bearer " + Replica.ADMIN_KEY)
            .inSession();
    var notices = client.listen();
    try (notices) {
      client.succeed("execute_run", Map.of("targetId", query, "backendId", backend));
      assertThat(client.send("DELETE", "").statusCode()).isEqualTo(200);
    }
  }

  private void change(int number) {
    switch (number % 3) {
      case 0 -> api.saveVersion(query, "SELECT * { ?s ?p ?o } LIMIT " + number).expect(201);
      case 1 ->
          api.with("Content-Type", "text/turtle")
              .post("/data-graphs/" + graph + "/versions", data(number))
              .expect(201);
      default -> {
        String passing = api.memoryBackend(graph);
        ask(passing, "ASK {}").expect(200);
        api.delete("/backends/" + passing).expect(204);
      }
    }
  }

  private Api.Reply ask(String backendId, String text) {
    return api.post("/sparql", Map.of("backendId", backendId, "query", text));
  }

  private static String data(int number) {
    return UnderPressure.lines(50, "<urn:n:%s> <urn:x:is> " + number + " .");
  }

  private static Sample sample(Api admin, DatabaseSettings database) {
    admin.post("/tasks/gc", "").expect(200);
    var gauges = admin.get("/metrics").expect(200).json().get("gauges");
    double descriptors =
        admin
            .get("/prometheus")
            .text()
            .lines()
            .filter(line -> line.startsWith("process_open_fds "))
            .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
            .sum();
    return new Sample(
        gauges.at("/jvm.memory.pools.G1-Old-Gen.used/value").asLong() >> 10,
        gauges.at("/jvm.threads.count/value").asLong(),
        (long) descriptors,
        Databases.ask(
            database,
            handle ->
                handle
                    .select(
                        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
                    .mapTo(long.class)
                    .one()));
  }
}
