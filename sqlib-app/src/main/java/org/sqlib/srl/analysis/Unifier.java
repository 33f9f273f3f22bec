package org.sqlib.srl.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;

/**
 * Decides whether one triple could fit both a pattern and a template. Terms are merged into classes
 * rather than substituted, since substitution takes exponential time on nested triple terms.
 */
final class Unifier {
  private final Map<Node, Node> mergedInto = new HashMap<>();

  private Unifier() {}

  /** The two must have no variable in common. */
  static boolean unifies(Triple pattern, Triple template) {
    Unifier unifier = new Unifier();
    return unifier.unify(pattern, template)
        && unifier.isFinite(pattern, new HashSet<>(), new HashSet<>());
  }

  private boolean unify(Triple left, Triple right) {
    return unify(left.getSubject(), right.getSubject())
        && unify(left.getPredicate(), right.getPredicate())
        && unify(left.getObject(), right.getObject());
  }

  private boolean unify(Node first, Node second) {
    Node left = representative(first);
    Node right = representative(second);
    if (left.equals(right)) {
      return true;
    }
    if (right.isVariable()) {
      mergedInto.put(right, left);
      return true;
    }
    mergedInto.put(left, right);
    return left.isVariable()
        || (left.isTripleTerm()
            && right.isTripleTerm()
            && unify(left.getTriple(), right.getTriple()));
  }

  private Node representative(Node term) {
    Node current = term;
    for (Node next = mergedInto.get(current); next != null; next = mergedInto.get(current)) {
      current = next;
    }
    return current;
  }

  /** No triple term can contain itself. */
  private boolean isFinite(Triple triple, Set<Node> entered, Set<Node> finite) {
    for (Node part : List.of(triple.getSubject(), triple.getPredicate(), triple.getObject())) {
      Node term = representative(part);
      if (term.isTripleTerm() && !finite.contains(term)) {
        if (!entered.add(term) || !isFinite(term.getTriple(), entered, finite)) {
          return false;
        }
        finite.add(term);
      }
    }
    return true;
  }
}
