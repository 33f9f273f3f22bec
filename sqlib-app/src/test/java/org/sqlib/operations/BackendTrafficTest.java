package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.mcp.WireClient;

/** What goes to a backend, how much may come back, and what is left when it is gone. */
class BackendTrafficTest {
  private static final String PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
  private static TestServer server;

  private final Api api = server.api();

  @BeforeAll
  static void start() {
    server = TestServer.builder().yaml("limits: {resultRows: 2}").start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void traceContextReachesTheBackendFromRestAndMcp() throws IOException {
    try (var store = new StalledStore()) {
      store.release();
      Object run =
          Map.of(
              "targetId",
              api.query(api.library("Traced"), "ask", "ASK {}"),
              "backendId",
              store.backend(api));
      api.with("traceparent", PARENT)
          .with("tracestate", "a=1,b=2")
          .post("/execute", run)
          .expect(200);
      assertThat(store.lastHeaders().get("traceparent")).containsExactly(PARENT);
      assertThat(store.lastHeaders().get("tracestate")).containsExactly("a=1,b=2");

      api.with("traceparent", "nonsense")
          .with("tracestate", "a=1")
          .post("/execute", run)
          .expect(200);
      assertThat(store.lastHeaders().keySet()).noneMatch(name -> name.startsWith("Trace"));

      WireClient.at(server.base().resolve("/mcp"))
          .stateless()
          .with("traceparent", PARENT)
          .call("execute_run", run);
      assertThat(store.lastHeaders().get("traceparent")).containsExactly(PARENT);
    }
  }

  @Test
  void aResultPastItsLimitIsRefused() {
    String backend =
        api.memoryBackend(api.dataGraph(api.library("Rows"), "<urn:a> <urn:b> 1, 2, 3 ."));
    assertThat(ask(backend, "SELECT ?o { ?s ?p ?o } LIMIT 2").column("o")).hasSize(2);
    assertThat(ask(backend, "SELECT ?o { ?s ?p ?o }").problem(413)).contains("limits.resultRows");
    assertThat(ask(backend, "CONSTRUCT WHERE { ?s ?p ?o }").problem(413))
        .contains("limits.resultRows");
  }

  @Test
  void aDeletedBackendLeavesNoMetrics() {
    String backend = api.memoryBackend(api.dataGraph(api.library("Gone"), "<urn:a> <urn:b> 1 ."));
    ask(backend, "ASK {}").expect(200);
    Api admin = new Api(server.admin());
    assertThat(admin.get("/metrics").text()).contains(backend);
    api.delete("/backends/" + backend).expect(204);
    await().until(() -> !admin.get("/metrics").text().contains(backend));
  }

  private Api.Reply ask(String backend, String query) {
    return api.post("/sparql", Map.of("backendId", backend, "query", query));
  }
}
