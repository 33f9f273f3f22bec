package org.sqlib.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** What {@code bench/run features} starts: groups and search, timed over HTTP by one caller. */
final class FeatureBench {
  private static final int ENTRIES = 50_000;
  private static final int VOCABULARY = 20_000;

  private final TestServer server;
  private final Api api;
  private final String library;
  private final Random random = new Random(1);

  private FeatureBench(TestServer server) {
    this.server = server;
    api = server.api();
    library = api.library("Bench");
  }

  public static void main(String[] arguments) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try (TestServer server = TestServer.builder().start()) {
      var bench = new FeatureBench(server);
      bench.search();
      bench.parallelBranches();
      bench.handOver(10_000);
      bench.handOver(100_000);
    }
    System.exit(0);
  }

  private void parallelBranches() throws IOException {
    HttpServer slow =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    slow.setExecutor(Executors.newCachedThreadPool());
    slow.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
            exchange.getResponseHeaders().set("Content-Type", "application/sparql-results+json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"head\": {}, \"boolean\": true}".getBytes(UTF_8));
          }
        });
    slow.start();
    Object config = Map.of("queryEndpoint", "http://127.0.0.1:" + slow.getAddress().getPort());
    String backend =
        api.create(
            "/backends", Map.of("name", "slow", "backendType", "sparql-remote", "config", config));
    List<Object> nodes =
        IntStream.range(0, 4).mapToObj(n -> node("n" + n, "ASK {}", backend)).toList();
    Object run = group(nodes, List.of(), "n0");
    report("Four parallel 200 ms branches", 11, () -> api.post("/execute", run).expect(200));
    slow.stop(0);
  }

  private void handOver(int rows) {
    String data =
        IntStream.range(0, rows)
            .mapToObj(n -> "<a:s" + n + "> <a:p> 1 .")
            .collect(Collectors.joining("\n"));
    String backend = api.memoryBackend(api.dataGraph(library, data));
    Object run =
        group(
            List.of(
                node("all", "SELECT ?s { ?s ?p ?o }", backend),
                node(
                    "count",
                    "SELECT (COUNT(*) AS ?n) { VALUES ?s { UNDEF } ?s <a:p> ?o }",
                    backend)),
            List.of(Map.of("from", "all", "to", "count")),
            "count");
    report(
        "Hand-over of %,d rows".formatted(rows),
        1_100_000 / rows,
        () -> assertThat(api.post("/execute", run).column("n")).containsExactly("" + rows));
  }

  /** The queries are written straight to the database, since saving them is not what is timed. */
  private void search() {
    List<String> descriptions = IntStream.range(0, ENTRIES).mapToObj(n -> words(15)).toList();
    server
        .services()
        .store
        .transaction(
            handle -> {
              server.services().changes.publish(handle, library);
              return handle
                  .createUpdate(
                      """
                      WITH heads AS (
                        INSERT INTO entity (id, kind, library_id, name, definition, created_by,
                                            current_version_id, current_version, last_version)
                        SELECT 'urn:sqlib:query:' || n, 'query', :library, 'query ' || n,
                               json_build_object('description', text), 'bench', 'urn:sqlib:query-version:' || n, 1, 1
                        FROM unnest(:texts) WITH ORDINALITY AS given (text, n) RETURNING *)
                      INSERT INTO entity_version (id, entity_id, number, content, draft, created_by)
                      SELECT current_version_id, id, 1, CAST(:content AS json), false, 'bench' FROM heads""")
                  .bind("library", library)
                  .bindArray("texts", String.class, descriptions)
                  .bind(
                      "content",
                      "{\"queryString\": \"ASK { ?s <a:p> ?o }\", \"queryType\": \"ASK\", \"prefixes\": {}}")
                  .execute();
            });
    Runnable search = () -> api.post("/catalog/search", Map.of("query", words(8))).expect(200);
    System.out.printf(
        "First search, which indexes %,d entries: %.0f ms%n", ENTRIES, millis(search));
    report("Search over %,d entries".formatted(ENTRIES), 501, search);
    api.query(library, "one more", "ASK {}");
    System.out.printf("First search after a save: %.0f ms%n", millis(search));
  }

  /** A few words are very common and most are rare, as in real text. */
  private String words(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                Integer.toString(
                    400_000 + ((int) Math.pow(VOCABULARY, random.nextDouble())) * 7919, 36))
        .collect(Collectors.joining(" "));
  }

  private Object node(String key, String text, String backend) {
    return Map.of("key", key, "targetId", api.query(library, key, text), "backendId", backend);
  }

  private Object group(List<Object> nodes, List<Object> edges, String output) {
    String id = api.member("/query-groups", library, "group");
    Object content = Map.of("nodes", nodes, "edges", edges, "output", output);
    api.post("/query-groups/" + id + "/versions", Map.of("queryGroupVersion", content)).expect(201);
    return Map.of("targetId", id);
  }

  /** The median, after as many calls to warm up. */
  private static void report(String what, int calls, Runnable call) {
    IntStream.range(0, calls).forEach(n -> call.run());
    double[] times = IntStream.range(0, calls).mapToDouble(n -> millis(call)).sorted().toArray();
    System.out.printf("%s: %.1f ms%n", what, times[calls / 2]);
  }

  private static double millis(Runnable call) {
    long start = System.nanoTime();
    call.run();
    return (System.nanoTime() - start) / 1e6;
  }
}
