package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;

/** Input at and past each limit, with the default settings. */
class SmallHeapTest extends UnderPressure {
  private static final int MEBIBYTE = 1 << 20;
  private static final int NEARLY_A_REQUEST = 15 * MEBIBYTE;
  private static final String FILLER = "x".repeat(MEBIBYTE);
  private static final String RDF_XML =
      "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:x:'>";

  @Test
  void aBodyThatInflatesPastTheLimit() {
    assertThat(
            gzip()
                .post("/sparql", packed("{\"query\": \"", 600, unused -> FILLER, "\"}"))
                .problem(413))
        .contains("limits.requestSize");
  }

  @Test
  void anUploadThatInflatesPastTheLimit() {
    byte[] body = joined(packed("", 1, unused -> "#" + FILLER + "\n", ""), 2100);
    assertThat(upload("text/turtle", body).problem(413)).contains("limits.uploadSize");
  }

  @Test
  void anUploadNearTheLimitIsSavedButTooLargeToLoad() {
    int mebibytes = Integer.getInteger("sqlib.uploadMebibytes", 2000);
    String graph = api.member("/data-graphs", library, "large");
    byte[] body =
        packed("", mebibytes, n -> "<urn:n:" + n + "> <urn:x:is> \"" + n + FILLER + "\" .\n", "");
    Api.Reply saved =
        gzip()
            .with("Content-Type", "application/n-triples")
            .post("/data-graphs/" + graph + "/versions", body);
    assertThat(saved.expect(201).json().at("/dataGraphVersion/tripleCount").asInt())
        .isEqualTo(mebibytes);
    assertTooLargeToLoad(graph);
  }

  @Test
  void aGraphOfTooManyTriples() {
    assertThat(upload("application/n-triples", triples(20_000_001)).problem(413))
        .contains("limits.graphTriples");
  }

  @Test
  void aGraphOfTooManyTriplesToLoad() {
    String graph = api.member("/data-graphs", library, "large");
    gzip()
        .with("Content-Type", "application/n-triples")
        .post("/data-graphs/" + graph + "/versions", triples(4_000_000))
        .expect(201);
    assertTooLargeToLoad(graph);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "text/turtle | <urn:a> <urn:b> '",
        "text/turtle | <urn:",
        "application/n-triples | <urn:a> <urn:b> \"",
        "application/ld+json | {\"urn:b\": \"",
        "application/rdf+xml | " + RDF_XML + "<r:Description><b>",
        "application/rdf+xml | " + RDF_XML + "<r:Description b='",
        "application/rdf+xml | <!--"
      })
  void oneEnormousTerm(String type, String start) {
    System.out.println(upload(type, packed(start, 600, unused -> FILLER, "")).problem(413));
  }

  @Test
  void aLargeJsonLdDocument() {
    for (int nodes : List.of(100_000, 1_000_000)) {
      Api.Reply reply =
          upload("application/ld+json", packed("[", nodes, n -> "{\"urn:b\":" + n + "},", "{}]"));
      assertThat(reply.status()).as(reply.text()).isEqualTo(nodes == 100_000 ? 201 : 413);
    }
  }

  @Test
  void anEnormousArgumentTable() {
    assertThat(arguments("text/csv", packed("n\n", 200_001, n -> n + "\n", "")).problem(413))
        .contains("limits.argumentRows");
    arguments("text/csv", packed("n\n", 200_000, n -> n + "x".repeat(60) + "\n", "")).expect(201);
    arguments("text/csv", packed("n\n", 600, unused -> FILLER, "")).problem(413);
    arguments("application/sparql-results+json", packed("{\"head\": \"", 600, unused -> FILLER, ""))
        .problem(413);
  }

  @Test
  void jsonThatIsLargerParsedThanWritten() {
    byte[] body = packed("{\"arguments\": [", NEARLY_A_REQUEST / 3, unused -> "{},", "{}]}");
    assertRefused(gzip().post("/sparql", body));
    assertRefused(gzip().post("/mcp", body));
  }

  @Test
  void sparqlThatIsLargerParsedThanWritten() {
    Api.Reply reply =
        query("SELECT (COUNT(*) AS ?n) { VALUES ?x { " + "1 ".repeat(NEARLY_A_REQUEST / 2) + "} }");
    assertRefused(reply);
  }

  @Test
  void srlThatIsLargerParsedThanWritten() {
    Api.Reply reply =
        api.post(
            "/srl/run",
            Map.of("srl", "DATA { <urn:a> <urn:b> " + "1,".repeat(NEARLY_A_REQUEST / 2) + "1 }"));
    assertThat(reply.problem(413)).contains("memory");
  }

  @Test
  void inlineDataThatIsLargerParsedThanWritten() {
    String turtle = "<urn:a> <urn:b> " + "[],".repeat(NEARLY_A_REQUEST / 3) + "[] .";
    String query = api.query(library, "any", "ASK {}");
    Api.Reply reply =
        api.post(
            "/execute",
            Map.of("targetId", query, "dataGraphs", List.of(Map.of("contentString", turtle))));
    assertThat(reply.status()).as(reply.text()).isIn(413, 504);
  }

  @Test
  void manyLargeBodiesAtOnce() {
    byte[] body =
        packed(
            "{\"backendId\": \"" + backend + "\", \"query\": \"ASK {} #",
            15,
            unused -> FILLER,
            "\"}");
    var replies =
        Stream.generate(() -> Callers.inBackground(() -> gzip().post("/sparql", body).status()))
            .limit(64)
            .toList();
    assertThat(replies.stream().map(CompletableFuture::join)).isSubsetOf(200, 503);
    gzip().post("/sparql", body).expect(200);
  }

  @Test
  void deepNesting() {
    int depth = 100_000;
    assertThat(api.post("/sparql", "{\"arguments\": " + "[".repeat(depth)).problem(413))
        .contains("200");
    assertThat(query("ASK " + "{".repeat(depth) + "}".repeat(depth)).problem(400)).contains("100");
    assertThat(
            api.post("/srl/run", Map.of("srl", "RULE {} WHERE { FILTER" + "(".repeat(depth)))
                .problem(400))
        .contains("100");
    assertThat(
            upload("text/turtle", packed("<urn:a> <urn:b> ", depth, unused -> "[ <urn:b> ", ""))
                .problem(413))
        .contains("128");
    assertThat(upload("application/ld+json", packed("", depth, unused -> "[", "")).problem(413))
        .contains("128");
  }

  @Test
  void deepRdfXml() {
    assertRefused(
        upload("application/rdf+xml", packed(RDF_XML, 10_000_000, unused -> "<A><b>", "")));
  }

  private static void assertRefused(Api.Reply reply) {
    assertThat(reply.status()).as(reply.text()).isIn(400, 413);
    System.out.println(reply.text());
  }

  private static void assertTooLargeToLoad(String graph) {
    Object question = Map.of("backendId", api.memoryBackend(graph), "query", "ASK {}");
    // The load goes on past a caller's deadline.
    Api.Reply reply =
        Replica.patiently()
            .until(() -> api.post("/sparql", question), answer -> answer.status() != 504);
    assertThat(reply.problem(413)).contains("memory");
  }

  private static Api gzip() {
    return api.with("Content-Encoding", "gzip");
  }

  private static Api.Reply upload(String type, byte[] body) {
    return gzip()
        .with("Content-Type", type)
        .post("/data-graphs/" + api.member("/data-graphs", library, "large") + "/versions", body);
  }

  private static Api.Reply arguments(String type, byte[] body) {
    String versions =
        "/argument-sets/" + api.member("/argument-sets", library, "large") + "/versions";
    return gzip()
        .with("Content-Type", type)
        .post(versions + (type.equals("text/csv") ? "?columns=n:string" : ""), body);
  }

  private static byte[] triples(int count) {
    return packed(
        "",
        count,
        n ->
            "<urn:n:"
                + n / 1000
                + "> <urn:x:is> <urn:n:"
                + (count > 10_000_000 ? n % 1000 : n)
                + "> .\n",
        "");
  }

  private static byte[] joined(byte[] member, int times) {
    var all = new ByteArrayOutputStream();
    Stream.generate(() -> member).limit(times).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static byte[] packed(String start, int pieces, IntFunction<String> piece, String end) {
    var packed = new ByteArrayOutputStream();
    try (OutputStream out = new BufferedOutputStream(new QuickGzip(packed), MEBIBYTE)) {
      out.write(start.getBytes(UTF_8));
      for (int number = 0; number < pieces; number++) {
        out.write(piece.apply(number).getBytes(UTF_8));
      }
      out.write(end.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
