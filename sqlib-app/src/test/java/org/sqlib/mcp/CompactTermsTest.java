package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.sse.SSE;
import org.apache.jena.sparql.util.NodeFactoryExtra;
import org.junit.jupiter.api.Test;
import org.sqlib.json.Json;
import org.sqlib.operation.Answer;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.QueryResult;

class CompactTermsTest {
  private static final Map<String, String> PREFIXES =
      Map.of("ex", "http://e/", "go", "http://e/GO_", "", "http://d/");

  private static JsonNode write(CompactTerms terms, Node term) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Rpc.MAPPER.createGenerator(bytes)) {
      terms.write(term, out);
    }
    return Json.MAPPER.readTree(bytes.toByteArray());
  }

  @Test
  void eachKindOfTermHasItsForm() throws IOException {
    String[][] cases = {
      {"<http://e/Paris>", "ex:Paris"},
      {"<http://e/GO_1>", "go:1"},
      {"<http://e/a/b>", "<http://e/a/b>"},
      {"<http://e/end.>", "<http://e/end.>"},
      {"'Paris'", "Paris"},
      {"'note: x'", "note: x"},
      {"'ex:Paris'", "\"ex:Paris\""},
      {"'Paris'@fr", "\"Paris\"@fr"},
      {"'2024-01-31'^^xsd:date", "\"2024-01-31\"^^xsd:date"},
      {"9007199254740993", "\"9007199254740993\"^^xsd:integer"},
      {"'007'^^xsd:integer", "\"007\"^^xsd:integer"},
      {"'INF'^^xsd:double", "\"INF\"^^xsd:double"},
      {"<<( <http://e/s> <http://e/p> 'o' )>>", "<<( ex:s ex:p \"o\" )>>"}
    };
    for (String[] sample : cases) {
      assertEquals(
          sample[1], write(new CompactTerms(PREFIXES), SSE.parseNode(sample[0])).textValue());
    }
    for (String value : List.of("0", "-12", "2.50", "true")) {
      assertEquals(Json.parse(value), write(new CompactTerms(PREFIXES), SSE.parseNode(value)));
    }
  }

  @Test
  void everyTermCanBeReadBackWithTheListedPrefixes() throws IOException {
    Random random = new Random(7);
    String[] safe = {"ex", "xsd", ":", "_", "-", ".", "a", "1", "é", "😀", "GO_", "/", "#", "%41"};
    String[] awkward = {"\"", "<", ">", "\\", "\n", " ", "_:", "ex:", "@en", "^^"};
    for (int round = 0; round < 3000; round++) {
      int kind = random.nextInt(4);
      StringBuilder pieces = new StringBuilder();
      for (int length = random.nextInt(4); length > 0; length--) {
        String[] from = kind > 0 && random.nextBoolean() ? awkward : safe;
        pieces.append(from[random.nextInt(from.length)]);
      }
      String text = pieces.toString();
      Node term =
          switch (kind) {
            case 0 -> NodeFactory.createURI("http://e/" + text);
            case 1 -> NodeFactory.createLiteralString(text);
            case 2 -> NodeFactory.createLiteralLang(text, "en");
            default -> NodeFactory.createLiteralDT(text, XSDDatatype.XSDtoken);
          };
      CompactTerms terms = new CompactTerms(PREFIXES);
      String cell = write(terms, term).textValue();
      boolean isTurtle = cell.matches("(?s)([\"<]|(_|ex|go|xsd|):).*");
      Node read =
          isTurtle
              ? NodeFactoryExtra.parseNode(cell, PrefixMapFactory.create(terms.prefixes()))
              : NodeFactory.createLiteralString(cell);
      assertEquals(term, read, cell);
    }
  }

  @Test
  void halfACharacterDoesNotBreakAResult() throws IOException {
    for (String text : List.of("a\ud800", "\ud800b", "\udc00")) {
      assertEquals(
          text,
          write(new CompactTerms(Map.of()), NodeFactory.createLiteralString(text)).textValue());
    }
  }

  @Test
  void graphsAndTruthsHaveTheirShapes() throws IOException {
    Node node = NodeFactory.createURI("http://e/a");
    var quads =
        List.of(
            Quad.create(Quad.defaultGraphIRI, node, node, node),
            Quad.create(node, node, node, node));
    assertEquals(
        """
        {"columns":["subject","predicate","object","graph"],\
        "rows":[["ex:a","ex:a","ex:a",null],["ex:a","ex:a","ex:a","ex:a"]],\
        "prefixes":{"ex":"http://e/"},"is_truncated":false}""",
        render(new QueryResult.Quads(quads.iterator(), () -> {})));
    assertEquals("{\"boolean\":true,\"is_truncated\":false}", render(new QueryResult.Truth(true)));
  }

  private static String render(QueryResult result) throws IOException {
    return new CompactResults(new Jq(McpSettings.DEFAULTS), McpSettings.DEFAULTS)
        .write(
            new Answer(result, PREFIXES),
            new Shaping(1000, 0, null, false),
            null,
            new Cancellation());
  }
}
