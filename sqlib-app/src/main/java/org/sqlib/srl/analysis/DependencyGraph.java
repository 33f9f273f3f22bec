package org.sqlib.srl.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Position;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.Terms;

/**
 * What depends on what. The first nodes are the rules; a rule points to its body's patterns, a
 * pattern to the templates that it unifies with, and a template to the rules that have it. Equal
 * patterns and equal templates share a node, so a thousand rules that feed another thousand need
 * two thousand edges rather than a million.
 */
final class DependencyGraph {
  private static final int MAX_EDGES = 10_000_000;

  /** A dependency that must be complete before the rule fires. */
  record ClosedEdge(int rule, int pattern, Position position, boolean negated) {}

  private final List<IntArrayList> successors = new ArrayList<>();
  private final List<ClosedEdge> closedEdges = new ArrayList<>();
  private final Map<Triple, Integer> templates = new LinkedHashMap<>();
  private final Map<Triple, Integer> patterns = new LinkedHashMap<>();

  DependencyGraph(List<Rule> rules, Cancellation cancellation) {
    rules.forEach(rule -> newNode());
    for (int number = 0; number < rules.size(); number++) {
      Rule rule = rules.get(number);
      for (Triple template : rule.head()) {
        successors(templates.computeIfAbsent(canonical(template, "t"), t -> newNode())).add(number);
      }
      if (!rule.ground()) {
        link(number, rule.body(), rule.runsOnce(), false);
      }
    }
    linkPatternsToTemplates(cancellation);
  }

  int size() {
    return successors.size();
  }

  IntArrayList successors(int node) {
    return successors.get(node);
  }

  List<ClosedEdge> closedEdges() {
    return closedEdges;
  }

  private void link(int rule, List<Element> block, boolean runsOnce, boolean negated) {
    for (Element element : block) {
      if (element instanceof Element.Pattern pattern) {
        int node = patterns.computeIfAbsent(canonical(pattern.triple(), "p"), p -> newNode());
        successors(rule).add(node);
        if (runsOnce || negated) {
          closedEdges.add(new ClosedEdge(rule, node, pattern.position(), negated));
        }
      } else if (element instanceof Element.Negation negation && !negation.ground()) {
        link(rule, negation.block(), runsOnce, true);
      } else if (element instanceof Element.Group group) {
        link(rule, group.block(), runsOnce, negated);
      }
    }
  }

  private void linkPatternsToTemplates(Cancellation cancellation) {
    TemplateIndex index = new TemplateIndex(templates.keySet());
    long edges = 0;
    for (Map.Entry<Triple, Integer> pattern : patterns.entrySet()) {
      cancellation.throwIfCancelled();
      IntArrayList found = successors(pattern.getValue());
      for (Triple template : index.unifyingWith(pattern.getKey())) {
        found.add(Objects.requireNonNull(templates.get(template)).intValue());
      }
      edges += found.size();
      if (edges > MAX_EDGES) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE,
            "The rules have more than "
                + MAX_EDGES
                + " dependencies. Use fewer variable predicates, or split the rule set.");
      }
    }
  }

  private int newNode() {
    successors.add(new IntArrayList(1));
    return successors.size() - 1;
  }

  /**
   * Numbers the variables in order of appearance. A head's blank node is new, so it equals no
   * constant: it stays a blank node, which only a variable can match.
   */
  private static Triple canonical(Triple triple, String prefix) {
    Map<Node, Node> renamed = new HashMap<>();
    return Terms.map(
        triple,
        term ->
            term.isVariable()
                ? renamed.computeIfAbsent(term, t -> Var.alloc(prefix + renamed.size()))
                : term.isBlank()
                    ? renamed.computeIfAbsent(
                        term, t -> NodeFactory.createBlankNode(prefix + renamed.size()))
                    : term);
  }
}
