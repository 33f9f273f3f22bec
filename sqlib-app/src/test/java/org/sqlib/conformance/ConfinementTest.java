package org.sqlib.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.function.FunctionBase0;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.TestServer;

/** What a caller sends is aimed at this test's own file, class and listener, and reaches none. */
class ConfinementTest {
  private static final String SECRET = "held-only-in-the-file";
  private static final String RDF_XML =
      "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:x:'>"
          + "<rdf:Description rdf:about='urn:s'><p>&e;</p></rdf:Description></rdf:RDF>";
  private static final AtomicInteger REQUESTS = new AtomicInteger();
  private static final AtomicBoolean CLASS_LOADED = new AtomicBoolean();

  @TempDir private static Path folder;
  private static HttpServer listener;
  private static TestServer server;
  private static Api api;
  private static String library;
  private static String backend;
  private static List<String> targets;

  /** Named only as text, so that nothing but a query could initialise it. */
  public static final class Canary extends FunctionBase0 {
    static {
      CLASS_LOADED.set(true);
    }

    @Override
    public NodeValue exec() {
      return NodeValue.makeString(SECRET);
    }
  }

  @BeforeAll
  static void start() throws IOException {
    listener = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    listener.createContext(
        "/",
        exchange -> {
          REQUESTS.incrementAndGet();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    listener.start();
    URI address = URI.create("http://127.0.0.1:" + listener.getAddress().getPort());
    new Api(address).get("/");
    assertThat(REQUESTS.getAndSet(0)).as("the listener counts").isOne();
    Path file = Files.writeString(folder.resolve("data.ttl"), "<urn:s> <urn:p> '" + SECRET + "' .");
    targets = List.of(address + "/data.ttl", file.toUri().toString());

    server =
        TestServer.builder()
            .embeddedIn(folder.resolve("database"))
            .env("SQLIB_RUN_TIMEOUT", "1s")
            .start();
    api = server.api();
    library = api.library("confinement");
    backend = api.scratchBackend();
    api.post(
            "/update",
            Map.of("update", "INSERT DATA { <urn:a> <urn:p> <urn:a> }", "backendId", backend))
        .expect(200);
  }

  @AfterAll
  static void stop() {
    server.close();
    listener.stop(0);
  }

  @AfterEach
  void nothingWasReached() {
    assertThat(REQUESTS).hasValue(0);
    assertThat(CLASS_LOADED).isFalse();
    assertThat(unsaved("SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }").column("o"))
        .containsExactly("urn:a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM <TARGET> { ?s ?p ?o }",
        "SELECT * FROM NAMED <TARGET> { GRAPH ?g { ?s ?p ?o } }",
        "DESCRIBE <TARGET>",
        "SELECT * { SERVICE <TARGET> { ?s ?p ?o } }",
        "SELECT * { BIND(<TARGET> AS ?e) SERVICE SILENT ?e { ?s ?p ?o } }",
        "SELECT * { ?s ?p ?o } ORDER BY (EXISTS { SERVICE <TARGET> {} })",
        "SELECT (<CLASS>() AS ?x) {}",
        "SELECT (<http://www.w3.org/2005/xpath-functions#apply>(<CLASS>) AS ?x) {}",
        "SELECT (<http://jena.apache.org/ARQ/function#eval>(<CLASS>) AS ?x) {}",
        "SELECT * { ?s <CLASS> ?o }",
        "SELECT * { ?s <CLASS>+ ?o }",
        "LOAD <TARGET>",
        "LOAD SILENT <TARGET> INTO GRAPH <urn:g>",
        "INSERT { ?s ?p ?o } USING <TARGET> WHERE { ?s ?p ?o }",
        "INSERT { ?s ?p ?o } WHERE { SERVICE <TARGET> { ?s ?p ?o } }",
        "INSERT { <urn:s> <urn:p> ?o } WHERE { BIND(<CLASS>() AS ?o) }",
        "ADD <TARGET> TO DEFAULT",
      })
  void sparqlStaysInside(String pattern) {
    for (String target : targets) {
      String text =
          pattern
              .replace("TARGET", target)
              .replace("CLASS", "java:" + ConfinementTest.class.getName() + "$Canary");
      String id = api.query(library, "query", text);
      boolean reads = text.startsWith("SELECT") || text.startsWith("DESCRIBE");
      Reply saved =
          api.post(reads ? "/execute" : "/update", Map.of("targetId", id, "backendId", backend));
      Reply direct =
          reads ? unsaved(text) : api.post("/update", Map.of("update", text, "backendId", backend));
      for (Reply reply : List.of(saved, direct)) {
        assertThat(reply.status()).as(reply.text()).isIn(200, 400);
        assertThat(reply.text()).doesNotContain(SECRET);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"@context\": \"TARGET\", \"@id\": \"urn:s\", \"p\": 1}",
        "{\"@context\": {\"@version\": 1.1, \"@import\": \"TARGET\"}, \"urn:p\": 1}",
        "{\"@context\": {\"p\": {\"@id\": \"urn:p\", \"@context\": \"TARGET\"}}, \"p\": {}}",
        "<!DOCTYPE r [<!ENTITY e SYSTEM 'TARGET'>]>" + RDF_XML,
        "<!DOCTYPE r [<!ENTITY % e SYSTEM 'TARGET'> %e;]>" + RDF_XML,
        "<!DOCTYPE r SYSTEM 'TARGET'>" + RDF_XML,
      })
  void rdfStaysInside(String pattern) {
    String type = pattern.startsWith("{") ? "application/ld+json" : "application/rdf+xml";
    for (String target : targets) {
      String text = pattern.replace("TARGET", target);
      String id = api.member("/data-graphs", library, "data");
      assertThat(
              api.with("Content-Type", type)
                  .post("/data-graphs/" + id + "/versions", text)
                  .problem(400))
          .contains("is not fetched");
      var inline = List.of(Map.of("contentString", text, "contentFormat", type));
      assertThat(api.post("/sparql", Map.of("query", "ASK {}", "dataGraphs", inline)).problem(400))
          .contains("is not fetched");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * { ?s ?p ?o OPTIONAL { ?s ?p ?x FILTER NOT EXISTS { ?s FORKS/<urn:no> ?y } } } ORDER BY ?x",
        "ASK { FILTER(REGEX('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!', '^(a{1,9}){1,30}\\\\1$')) }",
      })
  void aDeadlineStopsTheWork(String pattern) {
    unsaved(pattern.replace("FORKS", "<urn:p>" + "/(<urn:p>|<urn:p>)".repeat(50))).problem(504);
    await()
        .until(
            () ->
                Thread.getAllStackTraces().values().stream()
                    .flatMap(Arrays::stream)
                    .noneMatch(frame -> frame.getClassName().startsWith("org.sqlib.spi.jena")));
  }

  private static Reply unsaved(String query) {
    return api.post("/sparql", Map.of("query", query, "backendId", backend));
  }
}
