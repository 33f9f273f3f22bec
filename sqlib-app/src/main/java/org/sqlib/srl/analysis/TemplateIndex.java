package org.sqlib.srl.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.sqlib.srl.syntax.Terms;

/** Finds the head templates that unify with a pattern, without trying them all. */
final class TemplateIndex {
  private final List<Triple> templates;

  /** For subject, predicate and object: the templates by their constant there, or by ANY. */
  private final List<Map<Node, List<Triple>>> byPart =
      List.of(new HashMap<>(), new HashMap<>(), new HashMap<>());

  TemplateIndex(Collection<Triple> templates) {
    this.templates = List.copyOf(templates);
    for (Triple template : templates) {
      for (int part = 0; part < 3; part++) {
        byPart
            .get(part)
            .computeIfAbsent(key(template, part), k -> new ArrayList<>(1))
            .add(template);
      }
    }
  }

  List<Triple> unifyingWith(Triple pattern) {
    List<Triple> exact = templates;
    List<Triple> open = List.of();
    for (int part = 0; part < 3; part++) {
      Node key = key(pattern, part);
      if (!key.equals(Node.ANY)) {
        List<Triple> withConstant = byPart.get(part).getOrDefault(key, List.of());
        List<Triple> withVariable = byPart.get(part).getOrDefault(Node.ANY, List.of());
        if (withConstant.size() + withVariable.size() < exact.size() + open.size()) {
          exact = withConstant;
          open = withVariable;
        }
      }
    }
    return Stream.concat(exact.stream(), open.stream())
        .filter(template -> Unifier.unifies(pattern, template))
        .toList();
  }

  private static Node key(Triple triple, int part) {
    Node term =
        part == 0 ? triple.getSubject() : part == 1 ? triple.getPredicate() : triple.getObject();
    return Terms.hasVariable(term) ? Node.ANY : term;
  }
}
