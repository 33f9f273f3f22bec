package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.sqlib.Api;

/** A SPARQL endpoint that answers nothing until it is released, and then {@code true}. */
final class StalledStore implements AutoCloseable {
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final AtomicInteger arrivals = new AtomicInteger();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private volatile Headers lastHeaders;

  StalledStore() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  /** Makes it a backend, and returns a body for {@code /sparql} that asks it. */
  Map<String, String> question(Api api) {
    return Map.of("query", "ASK {}", "backendId", backend(api));
  }

  String backend(Api api) {
    Object config =
        Map.of("queryEndpoint", "http://127.0.0.1:" + server.getAddress().getPort() + "/");
    return api.create(
        "/backends", Map.of("name", "stalled", "backendType", "sparql-remote", "config", config));
  }

  int arrivals() {
    return arrivals.get();
  }

  Headers lastHeaders() {
    return lastHeaders;
  }

  void release() {
    released.complete(null);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      lastHeaders = exchange.getRequestHeaders();
      arrivals.incrementAndGet();
      released.join();
      byte[] body = "{\"head\": {}, \"boolean\": true}".getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/sparql-results+json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    release();
    server.stop(0);
    threads.shutdown();
  }
}
