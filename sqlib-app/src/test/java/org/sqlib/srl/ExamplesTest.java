package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.srl.analysis.Analysis;

class ExamplesTest {
  private static final Node SOLUTION = NodeFactory.createURI("https://example.org/sudoku/solution");

  @Test
  void theSudokuIsSolved() throws IOException {
    assertThat(solve(example("sudoku/data-graphs/puzzle.ttl")))
        .containsExactly(
            "619458237",
            "853672194",
            "472931865",
            "527396418",
            "984715326",
            "136824579",
            "248167953",
            "361549782",
            "795283641");
  }

  @Test
  void aSudokuWithContradictoryCluesHasNoSolution() throws IOException {
    assertThat(solve(example("sudoku/data-graphs/puzzle.ttl").replace(".......3.", "3......3.")))
        .isEmpty();
  }

  @Test
  void rdfsEntailmentClassifiesTheZoo() throws IOException {
    Graph expected =
        Srl.graph(
            """
            PREFIX : <https://example.org/zoo/> PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
            :Lion rdfs:subClassOf :Animal . :Penguin rdfs:subClassOf :Animal .
            :lion1 a :Mammal, :Animal . :penguin1 a :Bird, :Animal . :stork1 a :Bird, :Animal ; :livesIn :aviary .
            :savannah a :Enclosure . :aviary a :Enclosure .
            """);

    Srl.assertIsomorphic(
        Srl.graph(infer("rdfs/rule-sets/rdfs.srl", example("rdfs/data-graphs/zoo.ttl"))),
        expected,
        "zoo");
  }

  private static List<String> solve(String puzzle) throws IOException {
    return infer("sudoku/rule-sets/solver.srl", puzzle).stream()
        .filter(triple -> triple.predicateMatches(SOLUTION))
        .sorted(Comparator.comparing(triple -> triple.getSubject().getURI()))
        .map(triple -> triple.getObject().getLiteralLexicalForm())
        .toList();
  }

  private static List<Triple> infer(String rules, String data) throws IOException {
    return Srl.infer(Analysis.of(example(rules)).program(), Srl.graph(data)).triples();
  }

  private static String example(String file) throws IOException {
    return Files.readString(Prerequisites.checkout().resolve("examples").resolve(file));
  }
}
