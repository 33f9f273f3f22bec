package org.sqlib.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.sqlib.json.Json;

/** An OpenAI-compatible endpoint on loopback: the real MiniLM model, and a chat that echoes. */
final class ModelStub implements AutoCloseable {
  private static final AllMiniLmL6V2QuantizedEmbeddingModel MINI_LM =
      new AllMiniLmL6V2QuantizedEmbeddingModel(Runnable::run);

  final AtomicInteger embeddedTexts = new AtomicInteger();
  final AtomicInteger askedAboutDoctors = new AtomicInteger();
  final List<String> summarised = new CopyOnWriteArrayList<>();
  volatile CompletableFuture<Void> mayChat = CompletableFuture.completedFuture(null);
  volatile Duration delay = Duration.ZERO;
  volatile boolean down;

  private final HttpServer server;

  ModelStub() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode request = Json.parse(exchange.getRequestBody());
      if (down) {
        exchange.sendResponseHeaders(503, -1);
        return;
      }
      Object body =
          exchange.getRequestURI().getPath().equals("/v1/embeddings")
              ? embed(request)
              : chat(request);
      exchange.sendResponseHeaders(200, 0);
      Json.MAPPER.writeValue(exchange.getResponseBody(), body);
    }
  }

  private Object embed(JsonNode request) {
    embeddedTexts.addAndGet(request.get("input").size());
    if (request.get("input").toString().contains("doctors")) {
      askedAboutDoctors.incrementAndGet();
      Uninterruptibles.sleepUninterruptibly(delay);
    }
    return Map.of(
        "data",
        request
            .get("input")
            .valueStream()
            .map(text -> Map.of("embedding", MINI_LM.embed(text.asText()).content().vector()))
            .toList());
  }

  private Object chat(JsonNode request) {
    String name = Json.parse(request.at("/messages/1/content").asText()).get("name").asText();
    summarised.add(name);
    mayChat.join();
    return Map.of(
        "choices", List.of(Map.of("message", Map.of("content", "All about " + name + "."))));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
