package org.sqlib.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.TAIL;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.ServerInItsOwnJvm;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubExchange;

/** Every term is different, so that no cache or table of labels can hide growth. */
@Tag("slow")
class LargeResultTest {
  private static final int ITEMS = 5_000_000;
  private static final String PADDING = "-padded-so-that-the-whole-cannot-fit-in-the-heap";

  @Test
  void fiveMillionRowsOrTriplesStreamThroughA256MegabyteHeap(@TempDir Path home) throws Exception {
    String settings = "limits: {runTimeout: 10m}";
    try (StubEndpoint stub = new StubEndpoint();
        var server =
            new ServerInItsOwnJvm(
                home, settings, entry -> false, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
      String url =
          server.api().base()
              + "/backends/"
              + Stores.remote(server.api(), stub.url("/"))
              + "/sparql?query=";

      stub.plays(
          exchange ->
              stream(exchange.startChunks(JSON).chunk(HEAD), LargeResultTest::row)
                  .chunk(TAIL)
                  .endChunks());
      assertThat(lines(url, Stores.SELECT, "text/csv")).isEqualTo(ITEMS + 1);

      stub.plays(
          exchange ->
              stream(exchange.startChunks("application/n-triples"), LargeResultTest::triple)
                  .endChunks());
      assertThat(lines(url, "CONSTRUCT WHERE { ?s ?p ?o }", "application/n-triples"))
          .isEqualTo(ITEMS);
    }
  }

  private static String row(int n) {
    String type = n % 2 == 0 ? "literal" : "bnode";
    return (n == 0 ? "" : ",")
        + "{\"x\":{\"type\":\""
        + type
        + "\",\"value\":\""
        + n
        + PADDING
        + "\"}}";
  }

  private static String triple(int n) {
    return "_:b" + n + " <http://example.org/p> \"" + n + PADDING + "\" .\n";
  }

  private static StubExchange stream(StubExchange exchange, IntFunction<String> item)
      throws IOException {
    StringBuilder chunk = new StringBuilder();
    for (int n = 0; n < ITEMS; n++) {
      chunk.append(item.apply(n));
      if (n % 500 == 499) {
        exchange.chunk(chunk.toString());
        chunk.setLength(0);
      }
    }
    return exchange;
  }

  private static long lines(String url, String query, String accept) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url + URLEncoder.encode(query, UTF_8)))
            .header("Accept", accept)
            .build();
    try (Stream<String> lines =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofLines()).body()) {
      return lines.count();
    }
  }
}
