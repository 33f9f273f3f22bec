package org.sqlib.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.rows;
import static org.sqlib.stores.Stores.SELECT;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.results.ResultFormat;
import org.sqlib.spi.kit.servers.StubEndpoint;

/** A broken answer never looks like a good one, on any door or in any format. */
class BrokenAnswersTest {
  private static final String CONSTRUCT = "CONSTRUCT WHERE { ?s ?p ?o }";

  private final Api api = TestServer.shared().api();
  private final StubEndpoint stub = new StubEndpoint();
  private final String backend = Stores.remote(api, stub.url("/"));

  @AfterEach
  void stop() throws IOException {
    stub.close();
  }

  @ParameterizedTest
  @EnumSource
  void beforeTheFirstByteItIsA502WithTheBackendsMessage(ResultFormat format) {
    failAfter(3, format, "Disk gone");
    for (Function<Api, Api.Reply> door : doors(format)) {
      assertThat(door.apply(api.with("Accept", format.mediaType())).problem(502))
          .contains("Disk gone");
    }
  }

  @ParameterizedTest
  @EnumSource
  void afterTheFirstByteTheConnectionIsBroken(ResultFormat format) {
    failAfter(30_000, format, "Disk gone");
    for (Function<Api, Api.Reply> door : doors(format)) {
      assertThatThrownBy(() -> door.apply(api.with("Accept", format.mediaType())))
          .isInstanceOf(UncheckedIOException.class);
    }
  }

  @Test
  void theBackendsOwnTimeoutIsA504() {
    failAfter(3, ResultFormat.CSV, "java.util.concurrent.TimeoutException");
    for (Function<Api, Api.Reply> door : doors(ResultFormat.CSV)) {
      assertThat(door.apply(api).problem(504)).contains("TimeoutException");
    }
  }

  @Test
  void aPublishedToolDoesNotCacheIt() {
    String tool = "/tools/" + publish() + "/all";
    failAfter(3, ResultFormat.JSON, "Disk gone");
    assertThat(api.get(tool).problem(502)).contains("Disk gone");
    stub.plays(exchange -> exchange.sendRows(4));
    assertThat(api.get(tool).column("x")).hasSize(4);
  }

  @Test
  void overMcpItIsAResultWithIsError() {
    failAfter(3, ResultFormat.JSON, "Disk gone");
    Map<String, Object> calls =
        Map.of(
            "sparql_proxyQuery", Map.of("backendId", backend, "query", SELECT),
            "tools_call", Map.of("slug", publish(), "name", "all", "arguments", Map.of()));
    Api mcp = api.with("Accept", "application/json, text/event-stream");
    Object hello =
        Map.of(
            "protocolVersion",
            "2025-11-25",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "test", "version", "1"));
    Api session =
        mcp.with(
            "Mcp-Session-Id", mcp.post("/mcp", rpc("initialize", hello)).header("Mcp-Session-Id"));
    calls.forEach(
        (name, arguments) ->
            assertThat(
                    session
                        .post(
                            "/mcp", rpc("tools/call", Map.of("name", name, "arguments", arguments)))
                        .text())
                .contains("\"isError\":true", "backend_failed", "Disk gone"));
  }

  @Test
  void aWholeAnswerOfTheSameSizeArrives() {
    stub.plays(exchange -> exchange.sendRows(30_000));
    for (Function<Api, Api.Reply> door : doors(ResultFormat.JSON)) {
      assertThat(door.apply(api).column("x")).hasSize(30_000);
    }
  }

  /** Publishes the cached tool "all", and returns its library's slug. */
  private String publish() {
    String slug = "broken-" + stub.port();
    String library =
        api.create("/libraries", Map.of("name", slug, "slug", slug, "defaultBackend", backend));
    Object tool = Map.of("name", "all", "description", "Everything.", "cacheSeconds", 600);
    api.post(
            "/queries/" + api.member("/queries", library, "all") + "/versions",
            Map.of("queryVersion", Map.of("queryString", SELECT, "tool", tool)))
        .expect(201);
    return slug;
  }

  private static Object rpc(String method, Object params) {
    return Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params);
  }

  private void failAfter(int items, ResultFormat format, String message) {
    String body =
        format.isForGraphs()
            ? IntStream.range(0, items)
                .mapToObj(n -> "<a:s" + n + "> <http://example.org/p> <a:o> .\n")
                .collect(Collectors.joining())
            : HEAD + rows(0, items);
    String type = format.isForGraphs() ? "application/n-triples" : JSON;
    stub.plays(exchange -> exchange.send(200, type, body + message));
  }

  private List<Function<Api, Api.Reply>> doors(ResultFormat format) {
    String text = format.isForGraphs() ? CONSTRUCT : SELECT;
    String saved = api.query(api.library("Broken answers"), "all", text);
    return List.of(
        client -> client.post("/execute", Map.of("targetId", saved, "backendId", backend)),
        client -> Stores.query(client, backend, text),
        client ->
            client.get("/backends/" + backend + "/sparql?query=" + URLEncoder.encode(text, UTF_8)));
  }
}
