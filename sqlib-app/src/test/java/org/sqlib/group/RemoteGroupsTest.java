package org.sqlib.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.TestServer;

class RemoteGroupsTest {
  private static final int ROWS = 2100;
  private static FusekiServer fuseki;

  private final Api api = TestServer.shared().api();
  private final GroupFixture groups = new GroupFixture(api);
  private final String url = "http://127.0.0.1:" + fuseki.getHttpPort() + "/data";
  private final String remote = remoteAt(url);

  @BeforeAll
  static void startFuseki() {
    DatasetGraph data = DatasetGraphFactory.createTxnMem();
    IntStream.range(0, ROWS)
        .forEach(
            n ->
                data.getDefaultGraph()
                    .add(
                        NodeFactory.createURI("a:s" + n),
                        NodeFactory.createURI("a:p"),
                        NodeFactory.createLiteralString("" + n % 3)));
    fuseki = FusekiServer.create().loopback(true).port(0).add("/data", data).build().start();
  }

  @AfterAll
  static void stopFuseki() {
    fuseki.stop();
  }

  private String remoteAt(String endpoint) {
    Object config = Map.of("queryEndpoint", endpoint, "updateEndpoint", endpoint);
    return api.create(
        "/backends", Map.of("name", "remote", "backendType", "sparql-remote", "config", config));
  }

  private int stat(String backend, String name) {
    return api.get("/backends/" + backend + "/stats").json().get(name).asInt();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3 | SELECT ?o { SLOT ?s :p ?o OPTIONAL { ?s :q ?x } FILTER(?o != '1') }
          1 | SELECT DISTINCT ?o { SLOT ?s :p ?o }
          1 | SELECT (COUNT(*) AS ?o) { SLOT ?s :p ?x }
          1 | SELECT ?o { SLOT ?s :p ?o } ORDER BY ?o
          1 | SELECT ?o { { SELECT * { SLOT ?s :p ?o } LIMIT 1 } FILTER(false) }
          1 | SELECT ?o { { SLOT ?s :p ?o } UNION { BIND(1 AS ?o) } }
          1 | SELECT ?o { BIND(1 AS ?o) OPTIONAL { SLOT ?s :q ?x } }
          1 | SELECT ?o { SLOT ?s :p ?o FILTER EXISTS { SLOT } }
          """)
  void rowsGoInBatchesOnlyWhereTheAnswerStaysTheSame(int requests, String text) {
    String group =
        groups.save(
            "use",
            "{from: all, to: use}",
            groups.node("all", "SELECT ?s { ?s :p ?o }", remoteAt(url)),
            groups.node("use", text.replace("SLOT", "VALUES ?s { UNDEF }"), remote));

    List<String> answer = groups.run(group).column("o");

    assertThat(stat(remote, "runs")).isEqualTo(requests);
    Object byHand =
        Map.of(
            "backendId",
            remote,
            "libraryId",
            groups.library,
            "query",
            text.replace("SLOT", "{ ?s :p [] }"));
    assertThat(answer.stream().sorted().toList())
        .isEqualTo(api.post("/sparql", byHand).column("o").stream().sorted().toList());
  }

  @Test
  void anUpdateRunsInItsTurn() {
    String group =
        groups.save(
            "read",
            "{from: names, to: write}, {from: write, to: read}",
            groups.node("read", "SELECT ?o { :new :name ?o }", remote),
            groups.node("write", "INSERT { :new :name ?o } WHERE { VALUES ?o {UNDEF} }", remote),
            groups.node("names", "SELECT ?o { ?s ?p ?o }", groups.backend(":x :name 'Ann' .")));

    assertThat(api.post("/update", Map.of("targetId", group)).column("o")).containsExactly("Ann");
  }

  @Test
  void branchesRunTogetherAndAFailureCancelsTheRest() throws IOException {
    var bothArrived = new CountDownLatch(2);
    var testOver = new CountDownLatch(1);
    ExecutorService threads = Executors.newCachedThreadPool();
    HttpServer stub =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    stub.setExecutor(threads);
    stub.createContext(
        "/",
        exchange -> {
          bothArrived.countDown();
          boolean stalls = exchange.getRequestURI().getPath().equals("/stalls");
          Uninterruptibles.awaitUninterruptibly(stalls ? testOver : bothArrived);
          refuse(exchange);
        });
    stub.start();
    try {
      String base = "http://127.0.0.1:" + stub.getAddress().getPort();
      String stalled = remoteAt(base + "/stalls");
      String group =
          groups.save(
              "last",
              "{from: slow, to: last}, {from: broken, to: last}",
              groups.node("slow", "ASK {}", stalled),
              groups.node("broken", "ASK {}", remoteAt(base + "/fails")),
              groups.node("last", "ASK {}", remote));

      assertThat(groups.run(group).problem(502)).contains("The node 'broken'", "out of order");
      await().until(() -> stat(stalled, "running") == 0);
      assertThat(stat(stalled, "failures")).isEqualTo(1);
      assertThat(stat(remote, "runs")).isZero();
    } finally {
      testOver.countDown();
      bothArrived.countDown();
      stub.stop(0);
      threads.shutdown();
    }
  }

  private static void refuse(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(500, 0);
      exchange.getResponseBody().write("out of order".getBytes(UTF_8));
    }
  }
}
