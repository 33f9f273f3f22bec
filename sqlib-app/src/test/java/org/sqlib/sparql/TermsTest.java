package org.sqlib.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.Syntax;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.util.NodeFactoryExtra;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.json.Json;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.SqlibException;

class TermsTest {
  private static final List<String> AWKWARD =
      List.of(
          "\"",
          "'",
          "\"\"\"",
          "\\",
          "\\\\",
          "u",
          "U",
          "0022",
          "00000022",
          "\\u0022",
          "\\u005C",
          "\n",
          "\r",
          "\t",
          "\0",
          "\u0085",
          "\u2028",
          "\uFEFF",
          "\uFFFF",
          "é",
          "😀",
          "}",
          "{",
          ">",
          "<",
          "#",
          " ",
          "/",
          ".",
          "..",
          ":",
          "%",
          "%22",
          "?",
          "@",
          "^^",
          "a",
          "UNDEF",
          "; DROP ALL");
  private static final List<String> IRI_STARTS =
      List.of(
          "http://example.org/", "HTTP://Example.org:80", "http:", "urn:a:", "file:///", "a:", "");
  private static final Pattern CODE_POINT_ESCAPE =
      Pattern.compile("\\\\u(\\p{XDigit}{4})|\\\\U0000(\\p{XDigit}{4})");
  private static final Var X = Var.alloc("x");
  private static final SparqlTemplate TEMPLATE =
      Samples.template("SELECT ?x { ?x ?p ?o } VALUES ?x { UNDEF }");

  @Test
  void anyStringArrivesAsItselfWheneverAServerExpandsEscapes() {
    Random random = new Random(1);
    for (int round = 0; round < 3_000; round++) {
      String text = awkward(random, 8);
      Node term =
          switch (round % 4) {
            case 0 -> Terms.tagged(text, "ar-eg--rtl");
            case 1 -> Terms.typed(text, "urn:type:" + round % 3);
            case 2 ->
                NodeFactory.createTripleTerm(
                    Terms.iri("urn:a:s"), Terms.iri("urn:a:p"), Terms.string(text));
            default -> Terms.string(text);
          };
      assertArrivesAsItself(term);
    }
  }

  @Test
  void serversThatExpandEscapesFirstAndServersThatDoSoLastReadTheSameString() {
    Random random = new Random(2);
    for (int round = 0; round < 3_000; round++) {
      Node term = Terms.string(awkward(random, 8));
      String written = Terms.write(term);
      String expandedFirst =
          CODE_POINT_ESCAPE
              .matcher(written)
              .replaceAll(
                  escape -> {
                    String hex = escape.group(escape.group(1) == null ? 2 : 1);
                    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex, 16)));
                  });
      assertThat(NodeFactoryExtra.parseNode(written)).isEqualTo(term);
      assertThat(NodeFactoryExtra.parseNode(expandedFirst)).isEqualTo(term);
    }
  }

  @Test
  void anyIriIsRefusedOrArrivesAsItself() {
    Random random = new Random(3);
    int accepted = 0;
    for (int round = 0; round < 6_000; round++) {
      Node iri =
          NodeFactory.createURI(IRI_STARTS.get(round % IRI_STARTS.size()) + awkward(random, 4));
      try {
        bind(iri);
      } catch (SqlibException refused) {
        assertThat(refused).hasMessageContaining("not a valid IRI");
        continue;
      }
      accepted++;
      assertArrivesAsItself(iri);
    }
    assertThat(accepted).isBetween(500, 5_000);
  }

  @Test
  void anUnknownDatatypeIsNotRememberedAndStillEqualsTheParsedOne() {
    Node term = Terms.typed("1", "urn:type:unseen");
    assertThat(TypeMapper.getInstance().getTypeByName("urn:type:unseen")).isNull();
    assertThat(term).isEqualTo(NodeFactoryExtra.parseNode("'1'^^<urn:type:unseen>"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<urn:a:b>",
        "xsd:date",
        "'a\\n'",
        "\"\"",
        "'''a'b'''@en-GB",
        "'1'^^xsd:int",
        "-1",
        "1.5",
        "1e3",
        "true"
      })
  void readsATermAsJenaDoesAndCarriesItThroughJson(String text) {
    Node term = Terms.parse(text, Samples.PREFIXES);
    assertThat(term).isEqualTo(NodeFactoryExtra.parseNode(text));
    assertThat(JsonTerms.read(JsonTerms.write(term))).isEqualTo(term);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"x":{"type":"bnode","value":"b"}}                     | blank node
          {"x":{"type":"uri","value":"relative"}}                | absolute
          {"x":{"type":"uri","value":"http://a/b> <c"}}          | not a valid IRI
          {"x":{"type":"uri","value":"http://a/public/../b"}}    | segments
          {"x":{"type":"literal","value":1}}                     | must be a string
          {"x":{"type":"literal","value":"\\ud800"}}             | surrogate
          {"x":{"type":"literal","value":"a","lang":"en"}}       | Unknown field 'lang'
          {"x":{"type":"literal","value":"a","xml:lang":"e n"}}  | language tag
          {"x":{"type":"literal","value":"a","datatype":"a:b>"}} | not a valid IRI
          {"x":{"type":"triple","value":"a"}}                    | Send a term
          {"x":"plain"}                                          | Send a term
          {"y":{"type":"literal","value":"a"}}                   | not in head.vars
          """)
  void refusesABadCellAndSaysWhereItIs(String row, String reason) {
    ArgumentDocument document =
        Json.bind(
            Json.parse(
                "{\"head\":{\"vars\":[\"x\"],\"link\":[]},\"results\":{\"bindings\":["
                    + row
                    + "]}}"),
            ArgumentDocument.class);
    assertThatThrownBy(() -> Arguments.from(List.of(document), null, null))
        .hasMessageStartingWith("arguments[0]: results.bindings[0].")
        .hasMessageContaining(reason);
  }

  private static void assertArrivesAsItself(Node term) {
    Query query =
        QueryFactory.create(bind(term).text(), BoundQuery.DEFAULT_BASE, Syntax.syntaxSPARQL_12);
    assertThat(query.getValuesData()).containsExactly(BindingFactory.binding(X, term));
    assertThat(query.getQueryPattern())
        .isEqualTo(TEMPLATE.bindQuery(Arguments.NONE).parsed().getQueryPattern());
  }

  private static BoundQuery bind(Node term) {
    var table = new TableData(List.of(X), List.of(BindingFactory.binding(X, term)));
    return TEMPLATE.bindQuery(new Arguments(List.of(table), Map.of(), Map.of()));
  }

  private static String awkward(Random random, int maxPieces) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(maxPieces + 1); left > 0; left--) {
      text.append(AWKWARD.get(random.nextInt(AWKWARD.size())));
    }
    return text.toString();
  }

  @Test
  void anIriThatIsKnownWithoutAParseAlsoPassesTheParse() {
    Random random = new Random(1);
    String characters = "aaazZ09///..-_#:%? <é";
    int ordinary = 0;
    for (int round = 0; round < 100_000; round++) {
      StringBuilder iri = new StringBuilder(random.nextBoolean() ? "http://" : "https://");
      random
          .ints(random.nextInt(9), 0, characters.length())
          .forEach(i -> iri.append(characters.charAt(i)));
      if (Terms.isOrdinaryWebIri(iri.toString())) {
        Terms.checkAnyIri(iri.toString());
        ordinary++;
      }
    }
    assertThat(ordinary).isGreaterThan(1000);
  }
}
