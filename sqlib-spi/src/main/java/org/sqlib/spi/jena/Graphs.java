package org.sqlib.spi.jena;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** Turns solutions into the graph that CONSTRUCT or DESCRIBE asks for, with no statement twice. */
final class Graphs {
  private Graphs() {}

  static Iterator<Quad> construct(List<Quad> template, Iterator<Binding> solutions) {
    Iterator<Quad> quads = Iter.flatMap(solutions, row -> instantiate(template, row).iterator());
    return HeapGuard.watch(Iter.filter(quads, new QuadSet()::add));
  }

  /** The template's statements for one solution, without those that would not be RDF. */
  static List<Quad> instantiate(List<Quad> template, Binding row) {
    Map<Node, Node> blanks = new HashMap<>();
    List<Quad> quads = new ArrayList<>(template.size());
    for (Quad pattern : template) {
      Node graph = term(pattern.getGraph(), row, blanks);
      Triple triple = triple(pattern.asTriple(), row, blanks);
      if (triple != null && graph != null && isResource(graph)) {
        quads.add(Quad.create(graph, triple));
      }
    }
    return quads;
  }

  private static @Nullable Triple triple(Triple pattern, Binding row, Map<Node, Node> blanks) {
    Node subject = term(pattern.getSubject(), row, blanks);
    Node predicate = term(pattern.getPredicate(), row, blanks);
    Node object = term(pattern.getObject(), row, blanks);
    return subject != null
            && predicate != null
            && object != null
            && isResource(subject)
            && predicate.isURI()
        ? Triple.create(subject, predicate, object)
        : null;
  }

  private static @Nullable Node term(Node pattern, Binding row, Map<Node, Node> blanks) {
    if (pattern.isBlank() || Var.isBlankNodeVar(pattern)) {
      return blanks.computeIfAbsent(pattern, unused -> NodeFactory.createBlankNode());
    }
    if (pattern.isTripleTerm()) {
      Triple triple = triple(pattern.getTriple(), row, blanks);
      return triple == null ? null : NodeFactory.createTripleTerm(triple);
    }
    return pattern.isVariable() ? row.get(Var.alloc(pattern)) : pattern;
  }

  /** What any graph says about each resource, and about the blank nodes that this leads to. */
  static Iterator<Quad> describe(
      List<Node> named, List<Var> variables, Iterator<Binding> solutions, DatasetGraph dataset) {
    Iterator<Node> found =
        Iter.flatMap(
            solutions, row -> variables.stream().map(row::get).filter(Objects::nonNull).iterator());
    Set<Node> seen = new HashSet<>();
    return Iter.flatMap(
        Iter.concat(named.iterator(), found),
        resource -> closure(resource, dataset, seen).iterator());
  }

  private static List<Quad> closure(Node resource, DatasetGraph dataset, Set<Node> seen) {
    List<Quad> description = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(resource));
    while (!pending.isEmpty()) {
      Node subject = pending.remove();
      if (isResource(subject) && seen.add(subject)) {
        Iter.iter(dataset.find(Node.ANY, subject, Node.ANY, Node.ANY))
            .map(Quad::asTriple)
            .distinct()
            .forEach(
                triple -> {
                  description.add(Quad.create(Quad.defaultGraphNodeGenerated, triple));
                  if (triple.getObject().isBlank()) {
                    pending.add(triple.getObject());
                  }
                });
      }
    }
    return description;
  }

  private static boolean isResource(Node node) {
    return node.isURI() || node.isBlank();
  }
}
