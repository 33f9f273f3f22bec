package org.sqlib.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.StreamRDFBase;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.SqlibException;

/**
 * A byte order mark sends a whole text to Jena's parser, which gives the answer to compare with.
 */
class NTriplesLinesTest {
  private static final List<String> IRIS =
      List.of(
          "<http://e/a>",
          "<https://e/b#c?d=%41>",
          "<urn:x:y>",
          "<http://e/a/../b>",
          "<http://e/é>",
          "<relative>",
          "<http://e/\\u0041>",
          "<urn:a/./b>",
          "<http://E:80/%zz>",
          "<http://>",
          "<urn:>",
          "<mailto:a@b>",
          "<urn:.>");
  private static final List<String> OTHER_TERMS =
      List.of(
          "_:a",
          "_:b.c",
          "\"\"",
          "\"a b # c . \"",
          "\"q\\\" \\\\\"",
          "\"é😀\\n\"@en-GB",
          "\"x\"@ar--rtl",
          "\"é😀\"@en",
          "\"x\"^^<http://www.w3.org/2001/XMLSchema#date>",
          "\"x\"^^<http://www.w3.org/2001/XMLSchema#string>",
          "\"x\"^^<http://www.w3.org/2001/XMLSchema#unheardOf>",
          "\"01\"^^<http://www.w3.org/2001/XMLSchema#integer>",
          "\"x\"^^<relative>");
  private static final List<String> NOISE =
      List.of(
          " ",
          "\t",
          "\r",
          "\n",
          ".",
          "#",
          ".#",
          "\"",
          "\"\"",
          "\\",
          "<",
          ">",
          "@",
          "^^",
          "^^a:b",
          "_",
          "1",
          "\ufffd",
          "<<( <urn:s> <urn:p> <urn:o> )>>");

  @Test
  void givesTheTriplesOrTheErrorThatJenaGives() {
    Random random = new Random(1);
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
      StringBuilder text = new StringBuilder(lines(random, round % 500 == 0 ? 5000 : 4));
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = text.offsetByCodePoints(0, random.nextInt(text.codePointCount(0, text.length())));
        text.insert(at, pick(random, NOISE));
      }
      String outcome = outcome(text.toString());
      assertThat(outcome).as("%s", text).isEqualTo(outcome("\ufeff" + text));
      accepted += outcome.startsWith("[") ? 1 : 0;
    }
    assertThat(accepted).isBetween(1000, 2500);
  }

  @Test
  void aLineLongerThanTheBufferIsStillRead() {
    String literal = "\"" + "x".repeat(100_000) + "\"";
    assertThat(outcome("_:a <urn:p> _:a .\n_:a <urn:p> " + literal + " ."))
        .isEqualTo("[_:B0 <urn:p> _:B0 ., _:B0 <urn:p> " + literal + " .]");
  }

  private static String lines(Random random, int count) {
    return Stream.generate(
            () ->
                (random.nextBoolean() ? "_:a" : pick(random, IRIS))
                    + " "
                    + pick(random, IRIS)
                    + " "
                    + pick(random, random.nextBoolean() ? IRIS : OTHER_TERMS)
                    + pick(random, List.of(" .\n", " .\r\n", "\t.\n\n", " .\n# note\n")))
        .limit(count)
        .collect(Collectors.joining());
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String outcome(String text) {
    List<String> triples = new ArrayList<>();
    Map<Node, Node> labels = new HashMap<>();
    UnaryOperator<Node> relabel =
        node ->
            node.isBlank()
                ? labels.computeIfAbsent(node, n -> NodeFactory.createBlankNode("" + labels.size()))
                : node;
    try {
      RdfReader.read(
          new ByteArrayInputStream(text.getBytes(UTF_8)),
          RdfFormat.N_TRIPLES,
          new StreamRDFBase() {
            @Override
            public void triple(Triple triple) {
              triples.add(
                  NodeFmtLib.strNT(
                      Triple.create(
                          relabel.apply(triple.getSubject()),
                          triple.getPredicate(),
                          relabel.apply(triple.getObject()))));
            }
          });
      return triples.toString();
    } catch (SqlibException e) {
      return e.detail();
    }
  }
}
