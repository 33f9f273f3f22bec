package org.sqlib.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.rows;
import static org.sqlib.stores.Stores.SELECT;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubExchange;

/** A backend that stops answering holds up only its own callers, and only while they wait. */
class StalledBackendTest {
  private static TestServer server;

  private final Api api = server.api();
  private final StubEndpoint stalled = new StubEndpoint().plays(StubExchange::stall);
  private final List<Socket> callers = new ArrayList<>();

  @BeforeAll
  static void start() {
    server = TestServer.builder().yaml("limits: {queuedRuns: 3}").start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void hangUp() throws IOException {
    for (Socket caller : callers) {
      caller.close();
    }
    stalled.close();
  }

  @Test
  void itsQueueIsBoundedAndOtherBackendsAndReadinessGoOn() throws IOException {
    Map<String, Object> definition = Stores.definition(stalled.url("/"));
    definition.put("maxConcurrent", 2);
    String backend = api.create("/backends", definition);
    for (int caller = 0; caller < 5; caller++) {
      begin(
          "/sparql", "application/json", Json.write(Map.of("backendId", backend, "query", SELECT)));
    }
    await()
        .until(() -> stats(backend).get("queued").asInt() == 3 && stalled.requests().size() == 2);

    Api.Reply refused = Stores.query(api, backend, SELECT);
    refused.problem(503);
    assertThat(refused.header("Retry-After")).isNotNull();
    api.get("/health").expect(200);
    try (StubEndpoint healthy = new StubEndpoint().plays(exchange -> exchange.sendRows(1))) {
      assertThat(Stores.query(api, Stores.remote(api, healthy.url("/")), SELECT).column("x"))
          .hasSize(1);
    }
    assertThat(stalled.requests()).hasSize(2);
    assertThat(stats(backend).get("rejected").asInt()).isEqualTo(1);

    for (Socket caller : callers) {
      caller.close();
    }
    await()
        .until(
            () ->
                stats(backend).get("running").asInt() + stats(backend).get("queued").asInt() == 0);
  }

  @Test
  void aCallerWhoLeavesBeforeTheAnswerCancelsTheBackendsRequest() throws IOException {
    String backend = Stores.remote(api, stalled.url("/"));
    String saved = api.query(api.library("Stalls"), "all", SELECT);
    begin(
        "/execute",
        "application/json",
        Json.write(Map.of("backendId", backend, "targetId", saved)));
    begin("/backends/" + backend + "/sparql", "application/sparql-query", SELECT);
    await().until(() -> stalled.requests().size() == 2);
    for (Socket caller : callers) {
      caller.close();
    }
    await().until(() -> stalled.hangUps() == 2);
  }

  @Test
  void aCallerWhoLeavesAmongTheRowsCancelsTheBackendsRequest() throws IOException {
    stalled.plays(exchange -> exchange.startChunks(JSON).chunk(HEAD + rows(0, 5000)).stall());
    String path = "/backends/" + Stores.remote(api, stalled.url("/")) + "/sparql";
    try (Socket caller = begin(path, "application/sparql-query", SELECT)) {
      assertThat(new String(caller.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 200");
    }
    await().until(() -> stalled.hangUps() == 1);
  }

  @Test
  void theDeadlineIsA504AndCancelsTheBackendsRequest() {
    try (TestServer hasty = TestServer.builder().env("SQLIB_RUN_TIMEOUT", "1s").start()) {
      Stores.query(hasty.api(), Stores.remote(hasty.api(), stalled.url("/")), SELECT).problem(504);
      await().until(() -> stalled.hangUps() == 1);
    }
  }

  private JsonNode stats(String backend) {
    return api.get("/backends/" + backend + "/stats").expect(200).json();
  }

  private Socket begin(String path, String type, String body) throws IOException {
    Socket caller = new Socket(api.base().getHost(), api.base().getPort());
    callers.add(caller);
    String request =
        "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s";
    caller
        .getOutputStream()
        .write(request.formatted(path, type, body.length(), body).getBytes(UTF_8));
    return caller;
  }
}
