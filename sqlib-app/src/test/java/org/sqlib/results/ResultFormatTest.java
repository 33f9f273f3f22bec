package org.sqlib.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.kit.Kit.assertFails;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.exec.RowSet;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.apache.jena.sparql.sse.SSE;
import org.apache.jena.sparql.util.IsoMatcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;

class ResultFormatTest {
  private static final Var X = Var.alloc("x");
  private static final Var NEVER = Var.alloc("é");
  private static final Node IRI = NodeFactory.createURI("http://example.org/a");
  private static final List<Node> RDF_12 =
      List.of(
          NodeFactory.createLiteralDirLang("שלום", "he", "rtl"),
          NodeFactory.createTripleTerm(
              IRI, IRI, NodeFactory.createTripleTerm(IRI, IRI, text("\"x\""))));

  private static Node text(String value) {
    return NodeFactory.createLiteralString(value);
  }

  private static List<Node> awkwardTerms() {
    String[] pieces = {
      "a",
      " ",
      "\"",
      "'",
      "\\",
      "\n",
      "\r",
      "\t",
      ",",
      ";",
      "<",
      "&",
      "]]>",
      "=",
      "-",
      "é",
      "語",
      "😀",
      "\\u0041",
      "x".repeat(700)
    };
    Random random = new Random(1);
    List<Node> terms = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      StringBuilder value = new StringBuilder();
      random.ints(random.nextInt(6), 0, pieces.length).forEach(n -> value.append(pieces[n]));
      terms.add(
          i % 3 == 0
              ? NodeFactory.createLiteralLang(value.toString(), "en-GB")
              : text(value.toString()));
    }
    Stream.of("1", "-5", "+5", "007", "-", "")
        .forEach(n -> terms.add(NodeFactory.createLiteralDT(n, XSDDatatype.XSDinteger)));
    Stream.of("", "-a", "a.", "a.b", "1", "é?x=1&y=2#z")
        .forEach(n -> terms.add(NodeFactory.createURI("http://example.org/" + n)));
    terms.add(text("語😀\n".repeat(30_000)));
    return terms;
  }

  private static QueryResult rows(List<Node> terms) {
    return rows(terms.iterator());
  }

  private static QueryResult rows(Iterator<Node> terms) {
    return new QueryResult.Rows(
        List.of(X, NEVER), Iter.map(terms, term -> BindingFactory.binding(X, term)), () -> {});
  }

  private static QueryResult graph(Node name, List<Node> objects) {
    return new QueryResult.Quads(
        Iter.map(objects.iterator(), o -> Quad.create(name, IRI, IRI, o)), () -> {});
  }

  private static String write(ResultFormat format, QueryResult result) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write(result, Map.of("ex", "http://example.org/", "not a name", "urn:"), out);
    return out.toString(UTF_8);
  }

  private static Lang lang(ResultFormat format) {
    return RDFLanguages.contentTypeToLang(format.mediaType());
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML", "TSV"})
  void jenaReadsBackEveryTerm(ResultFormat format) throws IOException {
    List<Node> terms = new ArrayList<>(awkwardTerms());
    // Jena's TSV reader takes no triple terms; they are written as in Turtle.
    terms.addAll(format == ResultFormat.TSV ? RDF_12.subList(0, 1) : RDF_12);
    var text = new ByteArrayInputStream(write(format, rows(terms)).getBytes(UTF_8));
    RowSet read = RowSet.adapt(ResultsReader.create().lang(lang(format)).read(text));
    assertThat(read.getResultVars()).containsExactly(X, NEVER);
    assertThat(read.stream().map((Binding row) -> row.get(X)).toList()).isEqualTo(terms);
  }

  @ParameterizedTest
  @EnumSource(names = {"TURTLE", "N_TRIPLES", "N_QUADS", "TRIG", "JSON_LD", "RDF_XML"})
  void jenaReadsBackEveryGraph(ResultFormat format) throws IOException {
    List<Node> terms = new ArrayList<>(awkwardTerms());
    if (format != ResultFormat.JSON_LD && format != ResultFormat.RDF_XML) {
      terms.addAll(RDF_12);
    }
    String text = write(format, graph(Quad.defaultGraphIRI, terms));
    assertThat(
            RDFParser.fromString(text, lang(format))
                .checking(false)
                .toGraph()
                .find()
                .mapWith(t -> t.getObject())
                .toSet())
        .isEqualTo(Set.copyOf(terms));
    assertThat(
            RDFParser.fromString(write(format, graph(IRI, List.of())), lang(format))
                .toGraph()
                .size())
        .isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"N_QUADS", "TRIG", "JSON_LD"})
  void keepsNamedGraphsAndBlankNodes(ResultFormat format) throws IOException {
    DatasetGraph data =
        RDFParser.fromString(
                "PREFIX : <http://example.org/> _:a a :T; :p _:b . :g { _:a :p 1, 2 } _:b { :s :p _:a }",
                Lang.TRIG)
            .toDatasetGraph();
    String text = write(format, new QueryResult.Quads(data.find(), () -> {}));
    assertThat(
            IsoMatcher.isomorphic(RDFParser.fromString(text, lang(format)).toDatasetGraph(), data))
        .as(text)
        .isTrue();
  }

  @Test
  void csvIsExactAndASpreadsheetGetsNoFormula() throws IOException {
    List<Node> terms =
        List.of(
            IRI, text("a,\"b\"\n"), text("=1+1"), text("-1+1"), text("@x"), SSE.parseNode("-5.5"));
    assertThat(firstColumn(write(ResultFormat.CSV, rows(terms))))
        .containsExactly("x", IRI.getURI(), "a,\"b\"\n", "=1+1", "-1+1", "@x", "-5.5");
    assertThat(firstColumn(write(ResultFormat.SPREADSHEET, rows(terms))))
        .containsExactly(
            Character.toString(0xFEFF) + "x",
            IRI.getURI(),
            "a,\"b\"\n",
            "'=1+1",
            "'-1+1",
            "'@x",
            "-5.5");
    assertThat(write(ResultFormat.TSV, rows(List.of(text("=1")))))
        .isEqualTo("?x\t?é\n\"\\u003D1\"\t\n");
  }

  private static List<String> firstColumn(String text) throws IOException {
    try (var csv = CSVFormat.RFC4180.parse(new StringReader(text))) {
      return csv.stream().map(row -> row.get(0)).toList();
    }
  }

  @Test
  void ndjsonUsesJsonsOwnTypes() throws IOException {
    var terms =
        Stream.of(
                "1",
                "+07",
                "1.50",
                "1e3",
                "true",
                "'INF'^^xsd:double",
                "'1'",
                "'a\\n'@en",
                "<urn:a>")
            .map(SSE::parseNode)
            .toList();
    List<Object> values = new ArrayList<>();
    for (String line : write(ResultFormat.NDJSON, rows(terms)).split("\n")) {
      values.add(new ObjectMapper().readValue(line, Map.class).get("x"));
    }
    assertThat(values).containsExactly(1, 7, 1.5, 1000.0, true, "INF", "1", "a\n", "urn:a");
  }

  @Test
  void refusesWhatAFormatCannotHold() {
    for (ResultFormat format :
        List.of(ResultFormat.TURTLE, ResultFormat.N_TRIPLES, ResultFormat.RDF_XML)) {
      assertFails(ErrorCode.NOT_ACCEPTABLE, () -> write(format, graph(IRI, List.of(IRI))));
    }
    for (ResultFormat format :
        List.of(ResultFormat.JSON_LD, ResultFormat.RDF_XML, ResultFormat.CSV)) {
      assertFails(
          ErrorCode.NOT_ACCEPTABLE, () -> write(format, graph(Quad.defaultGraphIRI, RDF_12)));
    }
    assertFails(ErrorCode.NOT_ACCEPTABLE, () -> write(ResultFormat.XML, rows(List.of(text("\0")))));
  }

  @ParameterizedTest
  @CsvSource({"JSON, ]}}", "XML, </sparql>"})
  void aFailedResultIsLeftUnfinished(ResultFormat format, String ending) {
    for (int good : new int[] {1, 5000}) {
      Iterator<Node> failing =
          Stream.iterate(0, n -> n + 1)
              .map(
                  n -> {
                    if (n == good) {
                      throw new SqlibException(ErrorCode.BACKEND_FAILED, "Broken.");
                    }
                    return IRI;
                  })
              .iterator();
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      assertFails(ErrorCode.BACKEND_FAILED, () -> format.write(rows(failing), Map.of(), out));
      assertThat(out.toString(UTF_8)).doesNotContain(ending);
      assertThat(out.size() == 0).isEqualTo(good == 1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                            | JSON | TURTLE
          application/json, */*                             | JSON | JSON_LD
          Text/*                                            | CSV  | TURTLE
          text/html, *; q=.2, */*; q=.2                     | JSON | TURTLE
          text/csv;q=0.5, application/x-ndjson, application/trig;charset=utf-8 | NDJSON | TRIG
          */*, application/sparql-results+json;q=0, text/turtle;q=0 | XML | N_TRIPLES
          text/tab-separated-values, text/csv, application/n-quads, text/turtle | TSV | N_QUADS
          """)
  void negotiates(String accept, ResultFormat forRows, ResultFormat forGraph) {
    assertThat(ResultFormat.negotiate(accept, new QueryResult.Truth(true))).isEqualTo(forRows);
    assertThat(ResultFormat.negotiate(accept, graph(IRI, List.of()))).isEqualTo(forGraph);
  }

  @Test
  void listsWhatIsOfferedWhenNothingIsAcceptable() {
    assertThat(
            assertFails(
                    ErrorCode.NOT_ACCEPTABLE, () -> ResultFormat.negotiate("text/turtle,;", false))
                .detail())
        .contains("text/csv", "application/x-ndjson");
  }
}
