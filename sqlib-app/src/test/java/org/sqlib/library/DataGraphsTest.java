package org.sqlib.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.TestServer;

class DataGraphsTest {
  private final Api api = TestServer.shared().api();
  private final Api turtle = api.with("Content-Type", "text/turtle");
  private final String graph = api.member("/data-graphs", api.library("Graphs"), "graph");
  private final String versions = "/data-graphs/" + graph + "/versions";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/turtle | <a:s> <a:p> "é", "é" .
          text/turtle | <a:s> <a:p> "é"@fr--ltr .
          application/n-triples | <a:s> <a:p> "é" .
          application/n-quads | <a:s> <a:p> "é" <a:g> .
          application/trig | <a:g> { <a:s> <a:p> "é" }
          application/ld+json | {"@id": "a:s", "a:p": "é"}
          application/rdf+xml | <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><r:Description r:about="a:s"><p xmlns="a:">é</p></r:Description></r:RDF>
          """)
  void everyFormatIsTakenInlineOrAsTheBody(String format, String rdf) throws IOException {
    Api raw = api.with("Content-Type", format);
    String backend = api.memoryBackend(graph);
    List<Api.Reply> saves =
        List.of(
            api.post(
                versions,
                Map.of("dataGraphVersion", Map.of("contentString", rdf, "contentFormat", format))),
            raw.post(versions, rdf),
            raw.with("Content-Encoding", "gzip").post(versions, gzip(rdf)));

    for (Api.Reply save : saves) {
      JsonNode version = save.expect(201).json().get("dataGraphVersion");
      assertThat(version.get("tripleCount").asInt()).isEqualTo(1);
      assertThat(
              api.get(versions + "/" + version.get("version"))
                  .json()
                  .findValuesAsText("contentString"))
          .containsExactly(rdf);
    }
    assertThat(select(backend, "SELECT ?v { {?s ?p ?v} UNION {GRAPH ?g {?s ?p ?v}} }"))
        .containsExactly("é");
  }

  @Test
  void aLargeGraphComesBackByteForByte() {
    String rdf = numbered(200_000, 1);

    assertThat(turtle.post(versions, rdf).json().at("/dataGraphVersion/tripleCount").asInt())
        .isEqualTo(200_000);
    assertThat(api.get(versions + "/1/content").text().equals(rdf)).isTrue();
  }

  @Test
  void badDataStoresNothing() throws IOException {
    Api.Reply broken = turtle.post(versions, "<a:s> <a:p> 1 .\n<a:s> <a:p> .");
    byte[] zipped = gzip(numbered(1000, 1));
    Api zipping = turtle.with("Content-Encoding", "gzip");

    broken.problem(400);
    assertThat(broken.json().get("line").asInt()).isEqualTo(2);
    assertThat(zipping.post(versions, Arrays.copyOf(zipped, zipped.length - 4)).problem(400))
        .contains("cut short");
    assertThat(zipping.post(versions, "<a:s> <a:p> 1 .").problem(400)).contains("not gzip");
    assertThat(api.with("Content-Type", "image/png").post(versions, "x").problem(415))
        .contains("text/turtle");
    assertThat(api.get(versions).json().get("total").asInt()).isZero();
  }

  @Test
  void aNewVersionSwapsInWholeUnderRunningQueries() {
    turtle.post(versions, numbered(2000, 0)).expect(201);
    String backend = api.memoryBackend(graph);
    String summary =
        "SELECT (CONCAT(STR(COUNT(*)), ' ', STR(COUNT(DISTINCT ?o))) AS ?v) {?s ?p ?o}";
    var done = new AtomicBoolean();
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(
            () -> {
              do {
                assertThat(select(backend, summary)).containsExactly("2000 1");
              } while (!done.get());
            });

    try {
      for (int value = 1; value <= 10; value++) {
        turtle.post(versions, numbered(2000, value)).expect(201);
        assertThat(select(backend, "SELECT DISTINCT ?v {?s ?p ?v}")).containsExactly("" + value);
      }
    } finally {
      done.set(true);
    }
    reader.join();
  }

  private List<String> select(String backend, String query) {
    return api.post("/sparql", Map.of("backendId", backend, "query", query)).column("v");
  }

  private static String numbered(int count, int value) {
    return IntStream.range(0, count)
        .mapToObj(n -> "<a:s" + n + "> <a:p> " + value + " .\n")
        .collect(Collectors.joining());
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
