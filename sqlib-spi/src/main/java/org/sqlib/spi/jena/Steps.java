package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.jspecify.annotations.Nullable;

/**
 * A block's patterns in the order to match them.
 *
 * @param variables numbered in the order that they are bound; the input binds the first {@code
 *     given}
 */
record Steps(Var[] variables, int given, Step[] steps) {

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
      ExprList conditions) {

    Node term(int position, Node written, @Nullable Node[] values) {
      if (position < 0) {
        return written;
      }
      return position < boundBefore ? Objects.requireNonNull(values[position]) : Node.ANY;
    }

    /** False if a variable that is written twice would get two values. */
    boolean bind(Triple match, @Nullable Node[] values) {
      for (int i = boundBefore; i < boundAfter; i++) {
        values[i] = null;
      }
      return bind(subject, match.getSubject(), values)
          && bind(predicate, match.getPredicate(), values)
          && bind(object, match.getObject(), values);
    }

    private boolean bind(int position, Node value, @Nullable Node[] values) {
      if (position < boundBefore) {
        return true;
      }
      Node earlier = values[position];
      values[position] = value;
      return earlier == null || earlier.equals(value);
    }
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
              new ExprList(ready)));
    }
    return new Steps(variables.toArray(Var[]::new), given.size(), steps.toArray(Step[]::new));
  }

  private static int position(Node term, List<Var> variables) {
    return term.isVariable() ? variables.indexOf(Var.alloc(term)) : -1;
  }
}
