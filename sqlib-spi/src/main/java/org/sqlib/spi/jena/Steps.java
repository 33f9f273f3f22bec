package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.jspecify.annotations.Nullable;

/**
 * A block's patterns in the order to match them.
 *
 * @param variables numbered in the order that they are bound; the input binds the first ones
 * @param added the rest of them
 */
record Steps(Var[] variables, Var[] added, Step[] steps) {

  /**
   * One pattern. Its positions are variable numbers, or -1 for a constant; it binds the numbers
   * from {@code boundBefore} up to {@code boundAfter}.
   */
  record Step(
      Pattern pattern,
      int subject,
      int predicate,
      int object,
      int boundBefore,
      int boundAfter,
      ExprList conditions,
      AtomicReference<@Nullable Constants> latestConstants) {

    Constants constantsIn(IndexedGraph graph) {
      Constants latest = latestConstants.get();
      if (latest == null || !latest.graph.equals(graph)) {
        latest =
            new Constants(
                graph,
                graph.number(pattern.subject()),
                graph.number(pattern.predicate()),
                graph.number(pattern.object()));
        latestConstants.set(latest);
      }
      return latest;
    }
  }

  /** The numbers that one graph has for a pattern's terms. */
  record Constants(IndexedGraph graph, int subject, int predicate, int object) {}

  int given() {
    return variables.length - added.length;
  }

  int size() {
    return variables.length;
  }

  static Steps of(
      List<Pattern> patterns, List<Expr> conditions, List<Var> given, ExecutionContext execution) {
    Set<Var> unbound = new HashSet<>();
    patterns.forEach(pattern -> pattern.variables().forEach(unbound::add));
    given.forEach(unbound::remove);
    IdentityHashMap<Expr, Set<Var>> read = new IdentityHashMap<>();
    conditions.forEach(condition -> read.put(condition, Scope.read(List.of(condition))));

    List<Var> variables = new ArrayList<>(given);
    Set<Var> bound = new HashSet<>(given);
    List<Pattern> remaining = new ArrayList<>(patterns);
    List<Expr> untested = new ArrayList<>(conditions);
    List<Step> steps = new ArrayList<>();
    while (!remaining.isEmpty()) {
      SandboxedExecutor.checkCancelled(execution);
      Pattern next = Collections.min(remaining, Comparator.comparingInt(p -> p.cost(bound)));
      remaining.remove(next);
      int boundBefore = variables.size();
      next.variables().filter(unbound::remove).forEach(variables::add);
      next.variables().forEach(bound::add);
      List<Expr> ready =
          untested.stream()
              .filter(e -> read.getOrDefault(e, Set.of()).stream().noneMatch(unbound::contains))
              .toList();
      untested.removeIf(e -> read.getOrDefault(e, Set.of()).stream().noneMatch(unbound::contains));
      steps.add(
          new Step(
              next,
              position(next.subject(), variables),
              position(next.predicate(), variables),
              position(next.object(), variables),
              boundBefore,
              variables.size(),
              new ExprList(ready),
              new AtomicReference<>()));
    }
    return new Steps(
        variables.toArray(Var[]::new),
        variables.subList(given.size(), variables.size()).toArray(Var[]::new),
        steps.toArray(Step[]::new));
  }

  private static int position(Node term, List<Var> variables) {
    return term.isVariable() ? variables.indexOf(Var.alloc(term)) : -1;
  }
}
