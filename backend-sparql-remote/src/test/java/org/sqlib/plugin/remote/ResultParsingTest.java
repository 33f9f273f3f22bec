package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.spi.ErrorCode.BACKEND_FAILED;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.TAIL;
import static org.sqlib.spi.kit.servers.StubExchange.rows;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.exec.RowSetStream;
import org.apache.jena.sparql.resultset.ResultsWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.Backend;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;

class ResultParsingTest extends StubbedTest {
  private static final String XML = "application/sparql-results+xml";
  private static final String GZIP = "Content-Encoding: gzip";
  private static final Var X = Var.alloc("x");

  @ParameterizedTest
  @ValueSource(strings = {JSON, XML})
  void readsWhatJenaWrites(String type) {
    List<Binding> rows = randomRows(500);
    assertThat(Kit.select(answering(bytes(type, write(rows, type))), SELECT)).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {JSON, XML})
  void aTableCutAtAnyByteIsAnError(String type) {
    byte[] whole = new String(write(randomRows(3), type), UTF_8).strip().getBytes(UTF_8);
    Backend backend = answering(ONE_ROW);
    for (int length = 0; length < whole.length; length++) {
      stub.plays(bytes(type, Arrays.copyOf(whole, length)));
      Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/n-triples", "text/turtle", "application/rdf+xml"})
  void readsAGraphAndRefusesOneThatIsCutOrFollowed(String type) {
    Graph graph = Kit.turtle(":a :p 'é'@fr, 12, [ :q :b ] .");
    String text =
        RDFWriter.source(graph).lang(RDFLanguages.contentTypeToLang(type)).asString().strip();
    Backend backend = answering(ok(type, text));
    assertThat(Kit.construct(backend, CONSTRUCT).isIsomorphicWith(graph)).isTrue();
    for (Script damaged :
        List.of(
            ok(type, text.substring(0, text.length() - 1)),
            ok(type, text + "\nOut of memory"),
            bytes(type, text.getBytes(ISO_8859_1)),
            bytes(type, (text.replace('é', 'e') + "\n\u00ff").getBytes(ISO_8859_1)),
            exchange -> exchange.startChunks(type).chunk(text + "\n").drop())) {
      stub.plays(damaged);
      Kit.assertFails(BACKEND_FAILED, () -> Kit.construct(backend, CONSTRUCT));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/n-triples", "text/turtle"})
  void anEndlessGraphStreamsAndCanBeLeft(String type) {
    Script endless =
        exchange -> {
          exchange.startChunks(type);
          while (true) {
            exchange.chunk("<a:s> <a:p> <a:o> .\n".repeat(100));
          }
        };
    try (QueryResult result = answering(endless).query(Kit.query(CONSTRUCT), Kit.run())) {
      assertThat(((QueryResult.Quads) result).quads().next().getSubject().getURI())
          .isEqualTo("a:s");
    }
    await().until(() -> stub.hangUps() == 1);
  }

  @Test
  void aWholeDocumentOnABrokenConnectionIsAnError() {
    String whole = HEAD + rows(0, 2) + TAIL;
    assertThat(selectFails(BACKEND_FAILED, e -> e.startChunks(JSON).chunk(whole).drop()))
        .contains("broke off");
    Script tooShort =
        exchange -> {
          exchange.write(
              "HTTP/1.1 200 OK\r\nContent-Type: "
                  + JSON
                  + "\r\nContent-Length: 999\r\n\r\n"
                  + whole);
          exchange.drop();
        };
    assertThat(selectFails(BACKEND_FAILED, tooShort)).contains("broke off");
  }

  @Test
  void unzipsEveryMemberAndRefusesADamagedArchive() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (String part : List.of(HEAD + rows(0, 50), TAIL)) {
      try (GZIPOutputStream zip = new GZIPOutputStream(members)) {
        zip.write(part.getBytes(UTF_8));
      }
    }
    byte[] zipped = members.toByteArray();
    assertThat(Kit.select(answering(bytes(JSON, zipped, GZIP)), SELECT)).hasSize(50);
    assertThat(stub.lastRequest().headers()).containsEntry("Accept-Encoding", "gzip");
    selectFails(BACKEND_FAILED, bytes(JSON, Arrays.copyOf(zipped, zipped.length - 2), GZIP));
    selectFails(BACKEND_FAILED, bytes(JSON, Arrays.copyOf(zipped, zipped.length + 9), GZIP));
    assertThat(selectFails(BACKEND_FAILED, bytes(JSON, zipped, "Content-Encoding: br")))
        .contains("br");
  }

  @Test
  void theRowsMayComeBeforeTheHead() {
    String text = "{\"results\":{\"bindings\":[" + rows(0, 2) + "]},\"head\":{\"vars\":[\"x\"]}}";
    assertThat(Kit.values(answering(ok(JSON, text)), SELECT)).containsExactly("0", "1");
  }

  @Test
  void aBlankNodeLabelMeansNothingInAnotherResult() {
    String row = "{\"x\":{\"type\":\"bnode\",\"value\":\"nodeID://b0\"}}";
    Backend backend = answering(ok(JSON, HEAD + row + TAIL));
    assertThat(Kit.select(backend, SELECT)).isNotEqualTo(Kit.select(backend, SELECT));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "[]",
        "{'error':'down'}",
        "{'head':{},'boolean':true}",
        "{'head':{'vars':['x']},'results':{}}",
        "{'head':{'vars':['x']},'results':{'bindings':[]},'error':'late'}",
        "{'head':{'vars':['x']},'results':{'bindings':[],'bindings':[]}}",
        "{'head':{'vars':['x']},'results':{'bindings':[null]}}",
        "{'head':{'vars':['x']},'results':{'bindings':[{'y':{'type':'uri','value':'a:b'}}]}}",
        "{'head':{'vars':['x']},'results':{'bindings':[{'x':{'type':'uri'}}]}}",
        "{'head':{'vars':['x']},'results':{'bindings':[{'x':{'type':'odd','value':''}}]}}",
        "{'head':{'vars':['x']},'results':{'bindings':[]}}{}"
      })
  void refusesJsonThatIsNotTheAnswerToSelect(String json) {
    assertThat(selectFails(BACKEND_FAILED, ok(JSON, json.replace('\'', '"')))).contains("'kit'");
  }

  @ParameterizedTest
  @ValueSource(strings = {HEAD + TAIL, "{\"boolean\":\"maybe\"}", "{\"boolean\":true} failed"})
  void refusesJsonThatIsNotTheAnswerToAsk(String json) {
    Backend backend = answering(ok(JSON, json));
    Kit.assertFails(BACKEND_FAILED, () -> Kit.ask(backend, "ASK {}"));
  }

  @Test
  void readsABooleanInXmlButNoEntities() {
    String ask = "<sparql><head/><boolean>%s</boolean></sparql>";
    assertThat(Kit.ask(answering(ok(XML, ask.formatted("true"))), "ASK {}")).isTrue();
    String entity = "<!DOCTYPE sparql [<!ENTITY e SYSTEM '" + stub.url("/entity") + "'>]>";
    Backend backend = answering(ok(XML, entity + ask.formatted("&e;")));
    Kit.assertFails(BACKEND_FAILED, () -> Kit.ask(backend, "ASK {}"));
    assertThat(stub.lastRequest().target()).isEqualTo("/query");
  }

  @Test
  void aGraphInXmlFetchesNoEntities() {
    String text =
        """
        <!DOCTYPE rdf:RDF [<!ENTITY e SYSTEM '%s'>]>
        <rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>
        <rdf:Description rdf:about='a:s'><rdf:value>&e;</rdf:value></rdf:Description></rdf:RDF>
        """;
    Backend backend = answering(ok("application/rdf+xml", text.formatted(stub.url("/entity"))));
    Kit.construct(backend, CONSTRUCT);
    assertThat(stub.requests()).hasSize(1);
  }

  private static Script bytes(String type, byte[] body, String... headers) {
    return exchange -> exchange.send(200, type, body, headers);
  }

  private static byte[] write(List<Binding> rows, String type) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ResultsWriter.create()
        .lang(RDFLanguages.contentTypeToLang(type))
        .write(out, RowSetStream.create(List.of(X), rows.iterator()));
    return out.toByteArray();
  }

  private static List<Binding> randomRows(int count) {
    Random random = new Random(7);
    return Stream.generate(
            () ->
                random.nextInt(9) == 0
                    ? BindingFactory.empty()
                    : BindingFactory.binding(X, randomTerm(random)))
        .limit(count)
        .toList();
  }

  private static Node randomTerm(Random random) {
    int[] alphabet = "aZ 0\"'\\/<>&{}[],:\n\té東😀".codePoints().toArray();
    int[] picked =
        random.ints(random.nextInt(8), 0, alphabet.length).map(n -> alphabet[n]).toArray();
    String text = new String(picked, 0, picked.length);
    Node iri = NodeFactory.createURI("http://example.org/é?a&b=" + random.nextInt(99));
    return switch (random.nextInt(6)) {
      case 0 -> iri;
      case 1 -> NodeFactory.createLiteralLang(text, "en-GB");
      case 2 -> NodeFactory.createLiteralDirLang(text, "ar", "rtl");
      case 3 -> NodeFactory.createLiteralDT(text, XSDDatatype.XSDinteger);
      case 4 -> NodeFactory.createTripleTerm(iri, iri, randomTerm(random));
      default -> NodeFactory.createLiteralString(text);
    };
  }
}
