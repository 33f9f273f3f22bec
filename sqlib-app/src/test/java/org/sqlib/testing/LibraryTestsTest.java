package org.sqlib.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class LibraryTestsTest {
  private static final String VALUES = "SELECT ?o { ?s <a:p> ?o } ORDER BY ?o";

  private final Api api = TestServer.shared().api();
  private final String library = api.library("Tested");
  private final String data = api.dataGraph(library, "<a:x> <a:p> 1, 2 . <a:y> <a:p> 2 .");

  private String test(String subject, String fields) throws IOException {
    String id = api.member("/tests", library, "test <&>");
    String text =
        "testVersion: {subject: '%s', prefixes: {e: 'a:'}, cases: [{dataGraphs: [{dataGraphId: '%s'}], %s}]}";
    api.post(
            "/tests/" + id + "/versions",
            new YAMLMapper().readTree(text.formatted(subject, data, fields)))
        .expect(201);
    return id;
  }

  private JsonNode run(String field, String id) {
    return api.post("/tests/run", Map.of(field, id)).expect(200).json();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          passed | SELECT ?o {?s ?p ?o} | expected: {rows: [{o: 2}, {o: 1}, {o: 2}]}
          failed | SELECT ?o {?s ?p ?o} | expected: {rows: [{o: 2}, {o: 1}]}
          passed | SELECT ?o {?s ?p ?o} ORDER BY ?o | ordered: true, expected: {rows: [{o: 1}, {o: 2}, {o: 2}]}
          failed | SELECT ?o {?s ?p ?o} ORDER BY ?o | ordered: true, expected: {rows: [{o: 2}, {o: 1}, {o: 2}]}
          passed | SELECT ?s ?no {?s ?p 1} | expected: {rows: [{s: 'e:x'}]}
          passed | SELECT (BNODE() AS ?b) {?s ?p 2} | expected: {rows: [{b: '_:a'}, {b: '_:b'}]}
          failed | SELECT (BNODE() AS ?b) {?s ?p 2} | expected: {rows: [{b: '_:a'}, {b: '_:a'}]}
          passed | ASK {?s ?p 3} | expected: {boolean: false}
          failed | ASK {?s ?p 3} | expected: {rows: []}
          passed | CONSTRUCT {_:a ?p _:b . _:b ?p ?o} {<a:y> ?p ?o} | expected: {graph: '[] e:p [ e:p 2 ] .'}
          failed | CONSTRUCT {_:a ?p _:b . _:c ?p ?o} {<a:y> ?p ?o} | expected: {graph: '[] e:p [ e:p 2 ] .'}
          error | INSERT DATA {<a:x> <a:p> 3} | expected: {rows: []}
          error | SELECT ?o {?s ?p ?o} | limits: [{name: '7', value: 1}], expected: {rows: []}
          """)
  void aCaseEndsAsItShould(String status, String query, String fields) throws IOException {
    JsonNode report = run("testId", test(api.query(library, "q", query), fields));

    assertThat(report.at("/cases/0/status").asText()).as("%s", report).isEqualTo(status);
    assertThat(report.get("success").asBoolean()).isEqualTo(status.equals("passed"));
  }

  @Test
  void aFailureListsWhatIsMissingAndUnexpectedInJsonAndJUnitXml() throws Exception {
    assertThat(run("libraryId", library).get("success").asBoolean()).isFalse();
    String failing =
        test(api.query(library, "q", VALUES), "expected: {rows: [{o: 2}, {o: 2}, {o: 'e:z'}]}");
    api.member("/tests", library, "without a version");
    String tag = api.member("/tags", library, "nightly");
    api.put("/tests/" + failing, Map.of("tags", List.of(tag))).expect(200);

    JsonNode cases = run("tagId", tag).get("cases");
    String xml =
        api.with("Accept", "application/xml")
            .post("/tests/run", Map.of("libraryId", library))
            .text();

    assertThat(cases).hasSize(1);
    assertThat(cases.at("/0/missing")).hasToString("[\"?o=<a:z>\"]");
    assertThat(cases.at("/0/unexpected/0").asText()).startsWith("?o=\"1\"");
    Document junit =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    assertThat(junit.getDocumentElement().getAttribute("errors")).isEqualTo("1");
    assertThat(junit.getElementsByTagName("failure").item(0).getTextContent())
        .contains("missing: ?o=<a:z>");
  }

  @Test
  void aVersionThatFailsRequiredTestsStaysADraft() throws IOException {
    String query = api.query(library, "q", VALUES);
    test(query, "expected: {rows: [{o: 1}, {o: 2}, {o: 2}]}");
    api.put("/libraries/" + library, Map.of("requireTests", true)).expect(200);

    Api.Reply refused = api.saveVersion(query, VALUES + " LIMIT 1");

    refused.problem(409);
    assertThat(refused.json().at("/failures/0/missing")).hasSize(2);
    assertThat(
            api.get("/queries/" + query + "/versions/2")
                .json()
                .at("/queryVersion/draft")
                .asBoolean())
        .isTrue();
    api.put("/queries/" + query, Map.of("currentVersion", 2)).problem(409);
    assertThat(api.get("/queries/" + query).json().get("currentVersionNumber").asInt())
        .isEqualTo(1);

    JsonNode passing = api.saveVersion(query, VALUES + " LIMIT 9").expect(201).json();
    assertThat(passing.at("/queryVersion/draft").asBoolean()).isFalse();
    assertThat(api.get("/queries/" + query).json().get("currentVersionNumber").asInt())
        .isEqualTo(3);
  }
}
