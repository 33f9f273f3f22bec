package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins that are heavy enough to change plan, which is too heavy for the naive evaluator. */
class DenseJoinsTest {
  private static final int VARIABLES = 150;
  private static final String POINTS_TO =
      """
      RULE { ?y :points ?x } WHERE { ?y :address ?x }
      RULE { ?y :points ?x } WHERE { ?y :assign ?z . ?z :points ?x }
      RULE { ?y :points ?w } WHERE { ?y :load ?x . ?x :points ?z . ?z :points ?w }
      RULE { ?z :points ?w } WHERE { ?y :store ?x . ?y :points ?z . ?x :points ?w }
      """;

  private record Edge(int from, int to) {}

  private final StringBuilder data = new StringBuilder();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void pointsToAnalysisAgreesWithSetsOfBits(int seed) {
    Random random = new Random(seed);
    BitSet[] points = Stream.generate(BitSet::new).limit(VARIABLES).toArray(BitSet[]::new);
    edges("address", VARIABLES, random).forEach(edge -> points[edge.from].set(edge.to));
    List<Edge> assigns = edges("assign", VARIABLES, random);
    List<Edge> loads = edges("load", VARIABLES / 2, random);
    List<Edge> stores = edges("store", VARIABLES / 2, random);
    for (int known = -1; known != count(points); ) {
      known = count(points);
      assigns.forEach(edge -> points[edge.from].or(points[edge.to]));
      for (int z = 0; z < VARIABLES; z++) {
        for (Edge load : loads) {
          points[load.from].or(points[load.to].get(z) ? points[z] : new BitSet());
        }
        for (Edge store : stores) {
          points[z].or(points[store.from].get(z) ? points[store.to] : new BitSet());
        }
      }
    }
    StringBuilder expected = new StringBuilder();
    for (int variable = 0; variable < VARIABLES; variable++) {
      for (int target : points[variable].stream().toArray()) {
        expected.append(":n" + variable + " :points :n" + target + " .\n");
      }
    }

    assertThat(count(points)).isGreaterThan(VARIABLES * VARIABLES / 4);
    Srl.assertIsomorphic(
        Srl.graph(Srl.infer(Srl.program(POINTS_TO), Srl.graph(data.toString())).triples()),
        Srl.graph(expected.toString()),
        "seed " + seed);
  }

  private List<Edge> edges(String predicate, int count, Random random) {
    List<Edge> edges = new ArrayList<>();
    while (edges.size() < count) {
      Edge edge = new Edge(random.nextInt(VARIABLES), random.nextInt(VARIABLES));
      edges.add(edge);
      data.append(":n" + edge.from + " :" + predicate + " :n" + edge.to + " .\n");
    }
    return edges;
  }

  private static int count(BitSet[] sets) {
    return Arrays.stream(sets).mapToInt(BitSet::cardinality).sum();
  }
}
