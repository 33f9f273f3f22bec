package org.sqlib.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.sqlib.Api;
import org.sqlib.json.Json;

/** A request in which {@link #N} stands for a number that changes with every call. */
record Request(Api api, String path, String body) {
  static final String N = "@N@";

  /** Requests a second, and latencies in milliseconds. */
  record Figures(double rate, double median, double p99, int requests, int errors) {}

  String send(int number) {
    String value = String.valueOf(number);
    return api.send(
            method(), path.replace(N, value), body.isEmpty() ? null : body.replace(N, value))
        .expect(200)
        .text();
  }

  Figures load(int connections, int seconds) throws IOException {
    Path script = Path.of(System.getProperty("sqlib.home"), "bench", "rotate.lua");
    List<String> command =
        new ArrayList<>(List.of("wrk", "-t1", "-c" + connections, "-d" + seconds));
    command.addAll(List.of("--timeout", "60s", "-s", script.toString(), api.base().toString()));
    command.addAll(List.of("--", method(), path, body));
    api.headers().forEach((name, value) -> command.addAll(List.of(name, value)));
    Figures figures = Json.MAPPER.readValue(Peer.lastLine(command), Figures.class);
    if (figures.errors > 0) {
      throw new IOException(figures.errors + " requests failed: " + path);
    }
    return figures;
  }

  /** One caller, who reads and discards each answer, for at least this long. */
  Figures repeat(int seconds) throws IOException {
    List<Double> millis = new ArrayList<>();
    long start = System.nanoTime();
    do {
      long sent = System.nanoTime();
      var http = (HttpURLConnection) URI.create(api.base() + path).toURL().openConnection();
      api.headers().forEach(http::setRequestProperty);
      if (!body.isEmpty()) {
        http.setDoOutput(true);
        http.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
      }
      try (var answer = http.getInputStream()) {
        answer.transferTo(OutputStream.nullOutputStream());
      }
      millis.add((System.nanoTime() - sent) / 1e6);
    } while (System.nanoTime() - start < seconds * 1_000_000_000L);
    double rate = millis.size() / ((System.nanoTime() - start) / 1e9);
    millis.sort(null);
    return new Figures(
        rate,
        millis.get(millis.size() / 2),
        millis.get(millis.size() * 99 / 100),
        millis.size(),
        0);
  }

  private String method() {
    return body.isEmpty() ? "GET" : "POST";
  }
}
