package org.sqlib.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.atlas.web.ContentType;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.Property;
import org.apache.jena.rdf.model.RDFNode;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.rdf.model.ResourceFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.vocabulary.RDFS;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

/** The W3C's SPARQL 1.1 Protocol tests, on the memory backend and in front of Fuseki. */
class W3cProtocolTest {
  private static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";
  private static final String HT = "http://www.w3.org/2011/http#";
  private static final String CNT = "http://www.w3.org/2011/content#";
  private static final String UT = "http://www.w3.org/2009/sparql/tests/test-update#";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static Model manifest;
  private static TestServer server;
  private static FusekiServer fuseki;

  @BeforeAll
  static void start(@TempDir Path data) {
    Path file = Prerequisites.sharedData("w3c-sparql/sparql11/protocol/manifest.ttl");
    manifest = RDFParser.source(file).toModel();
    server = TestServer.builder().embeddedIn(data).start();
    fuseki =
        FusekiServer.create()
            .loopback(true)
            .port(0)
            .add("/data", DatasetGraphFactory.createTxnMem())
            .build()
            .start();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
      fuseki.stop();
    }
  }

  @TestFactory
  Stream<DynamicNode> protocol() {
    String store = "http://localhost:" + fuseki.getHttpPort() + "/data";
    return Stream.of(
        suite("jena-memory", Map.of("sources", List.of(), "scratch", true)),
        suite("sparql-remote", Map.of("queryEndpoint", store, "updateEndpoint", store)));
  }

  private static DynamicNode suite(String type, Map<String, Object> config) {
    String id =
        server
            .api()
            .create("/backends", Map.of("name", type, "backendType", type, "config", config));
    String path = "/backends/" + id + "/sparql";
    List<Resource> tests =
        list(manifest.listSubjectsWithProperty(property(MF, "entries")).next(), MF, "entries");
    assertThat(tests).hasSize(34);
    return dynamicContainer(
        type,
        tests.stream()
            .map(test -> dynamicTest(type + " " + test.getLocalName(), () -> run(test, path))));
  }

  private static void run(Resource test, String path) throws Exception {
    Api updates = server.api().with("Content-Type", "application/sparql-update");
    updates.post(path, "DROP ALL").expect(204);
    for (var statement : test.listProperties(property(UT, "graphData")).toList()) {
      Resource data = statement.getResource();
      URI file = URI.create(data.getPropertyResourceValue(property(UT, "graph")).getURI());
      String name = data.getProperty(RDFS.label).getString();
      updates
          .post(
              path,
              "INSERT DATA { GRAPH <%s> { %s } }".formatted(name, Files.readString(Path.of(file))))
          .expect(204);
    }
    for (Resource request :
        list(test.getPropertyResourceValue(property(MF, "action")), HT, "requests")) {
      check(
          request.getPropertyResourceValue(property(HT, "resp")),
          HTTP.send(build(request, path), HttpResponse.BodyHandlers.ofByteArray()));
    }
  }

  private static HttpRequest build(Resource request, String path) {
    String target = text(request, HT, "absolutePath").replaceFirst("^/sparql/", path);
    var built = HttpRequest.newBuilder(URI.create(server.base() + target));
    for (Resource header : list(request, HT, "headers")) {
      built.header(text(header, HT, "fieldName"), text(header, HT, "fieldValue"));
    }
    Resource body = request.getPropertyResourceValue(property(HT, "body"));
    return built
        .method(
            text(request, HT, "methodName"),
            body == null
                ? BodyPublishers.noBody()
                : BodyPublishers.ofString(
                    text(body, CNT, "chars"),
                    Charset.forName(text(body, CNT, "characterEncoding"))))
        .build();
  }

  private static void check(Resource expected, HttpResponse<byte[]> response) {
    assertThat(
            expected
                .listProperties(property(MF, "expectedStatus"))
                .mapWith(status -> status.getResource().getLocalName())
                .toList())
        .as(new String(response.body(), UTF_8))
        .contains("StatusCode" + response.statusCode() / 100 + "xx");
    if (!expected.hasProperty(property(MF, "expectedFormat"))) {
      return;
    }
    String type = response.headers().firstValue("Content-Type").orElseThrow();
    Lang lang = RDFLanguages.contentTypeToLang(ContentType.create(type));
    var body = new ByteArrayInputStream(response.body());
    String format = text(expected, MF, "expectedFormat");
    if (format.equals("RDF")) {
      assertThat(RDFLanguages.isTriples(lang)).isTrue();
      RDFParser.source(body).lang(lang).toGraph();
      return;
    }
    var result = ResultsReader.create().lang(lang).build().readAny(body);
    assertThat(result.isBoolean()).isEqualTo(format.equals("boolean"));
    if (expected.hasProperty(property(MF, "expectedBoolean"))) {
      assertThat(result.getBooleanResult())
          .isEqualTo(expected.getProperty(property(MF, "expectedBoolean")).getBoolean());
    }
  }

  private static List<Resource> list(Resource subject, String namespace, String name) {
    var statement = subject.getProperty(property(namespace, name));
    return statement == null
        ? List.of()
        : statement.getList().asJavaList().stream().map(RDFNode::asResource).toList();
  }

  private static String text(Resource subject, String namespace, String name) {
    return subject.getRequiredProperty(property(namespace, name)).getString();
  }

  private static Property property(String namespace, String name) {
    return ResourceFactory.createProperty(namespace, name);
  }
}
