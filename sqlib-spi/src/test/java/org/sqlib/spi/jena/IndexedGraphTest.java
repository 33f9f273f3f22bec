package org.sqlib.spi.jena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.shared.AddDeniedException;
import org.junit.jupiter.api.Test;

class IndexedGraphTest {
  @Test
  void everyPatternFindsWhatAFilterOverAllTriplesFinds() {
    Random random = new Random(1);
    int found = 0;
    for (int round = 0; round < 200; round++) {
      int terms = 1 + random.nextInt(30);
      IndexedGraph.Builder builder = new IndexedGraph.Builder();
      Set<Triple> all = new HashSet<>();
      for (int left = random.nextInt(600); left > 0; left--) {
        Triple triple = Triple.create(term(random, terms), term(random, 4), term(random, terms));
        all.add(triple);
        builder.add(triple.getSubject(), triple.getPredicate(), triple.getObject());
      }
      Graph graph = builder.build();
      // What is added later belongs only to a later graph.
      builder.add(term(terms), term(0), term(terms));
      assertThat(graph.size()).isEqualTo(all.size());
      for (int search = 0; search < 60; search++) {
        Node s = random.nextBoolean() ? Node.ANY : term(random, terms + 2);
        Node p = random.nextBoolean() ? Node.ANY : term(random, 5);
        Node o = random.nextBoolean() ? Node.ANY : term(random, terms + 2);
        var matches = graph.find(s, p, o).toList();
        assertThat(matches).hasSameSizeAs(Set.copyOf(matches));
        assertThat(Set.copyOf(matches))
            .isEqualTo(
                Set.copyOf(
                    all.stream()
                        .filter(t -> fits(s, t.getSubject()) && fits(p, t.getPredicate()))
                        .filter(t -> fits(o, t.getObject()))
                        .toList()));
        found += matches.isEmpty() ? 0 : 1;
      }
    }
    assertThat(found).isGreaterThan(5000);
  }

  @Test
  void equalValuesAreDifferentTermsAndNothingCanBeAdded() {
    IndexedGraph.Builder builder = new IndexedGraph.Builder();
    builder.add(term(0), term(0), NodeFactory.createLiteralDT("01", XSDDatatype.XSDinteger));
    Graph graph = builder.build();
    Node one = NodeFactory.createLiteralDT("1", XSDDatatype.XSDinteger);
    assertThat(graph.contains(term(0), term(0), one)).isFalse();
    assertThatThrownBy(() -> graph.add(term(0), term(0), one))
        .isInstanceOf(AddDeniedException.class);
  }

  private static boolean fits(Node wanted, Node term) {
    return wanted.equals(Node.ANY) || wanted.equals(term);
  }

  private static Node term(Random random, int terms) {
    return term(random.nextInt(terms));
  }

  private static Node term(int number) {
    return NodeFactory.createURI("urn:term:" + number);
  }
}
