package org.sqlib.spi.jena;

import org.apache.jena.graph.Node;
import org.apache.jena.mem2.collection.FastHashSet;

/** Numbers terms from zero, in the order that they are first seen. */
final class TermNumbers extends FastHashSet<Node> {
  /** The number of a term that has none; it matches nothing. */
  static final int ABSENT = Integer.MAX_VALUE;

  int add(Node term) {
    int number = addAndGetIndex(term, hash(term));
    return number < 0 ? ~number : number;
  }

  int find(Node term) {
    int position = findPosition(term, hash(term));
    return position < 0 ? ABSENT : ~positions[position];
  }

  @Override
  protected Node[] newKeysArray(int size) {
    return new Node[size];
  }

  /** Names that count upwards have hashes that do too, which open addressing cannot bear. */
  private static int hash(Node term) {
    return QuadSet.mix(term.hashCode());
  }
}
