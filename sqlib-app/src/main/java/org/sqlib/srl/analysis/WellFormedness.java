package org.sqlib.srl.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.sqlib.srl.syntax.Aggregate;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Position;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.Terms;

/** Checks that a rule gives each variable a value before using it, and uses no name twice over. */
final class WellFormedness {
  private final List<Issue> issues;
  private final Set<Var> bound;

  /** Names that have no value here, each with the reason why it cannot be used. */
  private final Map<Var, String> reserved;

  private WellFormedness(List<Issue> issues, Set<Var> bound, Map<Var, String> reserved) {
    this.issues = issues;
    this.bound = new HashSet<>(bound);
    this.reserved = new HashMap<>(reserved);
  }

  static List<Issue> check(Rule rule) {
    WellFormedness scope = new WellFormedness(new ArrayList<>(), Set.of(), Map.of());
    scope.scan(rule.body());
    rule.head().stream()
        .flatMap(template -> Terms.variables(template).stream())
        .distinct()
        .forEach(
            variable -> scope.requireBound(variable, "the head", "in the body", rule.position()));
    return scope.issues;
  }

  private void scan(List<Element> block) {
    for (Element element : block) {
      Position at = element.position();
      if (element instanceof Element.Pattern pattern) {
        Terms.variables(pattern.triple()).forEach(variable -> bind(variable, at));
      } else if (element instanceof Element.Filter filter) {
        requireBound(filter.condition(), "FILTER", at);
      } else if (element instanceof Element.Assignment assignment) {
        requireBound(assignment.value(), "SET", at);
        assign(assignment.target(), at);
      } else if (element instanceof Element.Negation negation) {
        WellFormedness inner = new WellFormedness(issues, bound, reserved);
        inner.scan(negation.block());
        reserveLocals(
            inner,
            "is local to the NOT at line "
                + at.line()
                + ". Bind it before the NOT, or use another name.");
      } else if (element instanceof Element.Group group) {
        scan(group);
      }
    }
  }

  private void scan(Element.Group group) {
    Position at = group.position();
    Set<Var> keys = new HashSet<>(group.keys());
    WellFormedness inner = new WellFormedness(issues, Set.of(), reserved);
    for (Var variable : bound) {
      if (keys.contains(variable)) {
        inner.bound.add(variable);
      } else {
        inner.reserved.put(
            variable, "is bound before this GROUP. List it after GROUP BY, or use another name.");
      }
    }
    inner.scan(group.block());
    group.keys().forEach(key -> inner.requireBound(key, "GROUP BY", "in the GROUP's block", at));
    bound.addAll(keys);
    reserveLocals(
        inner,
        "is local to the GROUP at line "
            + at.line()
            + ". List it after GROUP BY, or use another name.");
    for (Aggregate aggregate : group.aggregates()) {
      Var argument = aggregate.argument();
      if (argument != null) {
        inner.requireBound(
            argument, aggregate.kind().name(), "in the GROUP's block", aggregate.position());
      }
      assign(aggregate.target(), aggregate.position());
    }
  }

  private void reserveLocals(WellFormedness inner, String reason) {
    inner.bound.stream().filter(v -> !bound.contains(v)).forEach(v -> reserved.put(v, reason));
  }

  private void assign(Var target, Position at) {
    if (bound.contains(target)) {
      report(
          target,
          "already has a value. Assign to a new variable, and compare them with FILTER.",
          at);
    }
    bind(target, at);
  }

  private void bind(Var variable, Position at) {
    String reason = reserved.remove(variable);
    if (reason != null) {
      report(variable, reason, at);
    }
    bound.add(variable);
  }

  private void requireBound(Expr expression, String user, Position at) {
    new LinkedHashSet<>(Terms.variables(expression))
        .forEach(variable -> requireBound(variable, user, "before the " + user, at));
  }

  private void requireBound(Var variable, String user, String where, Position at) {
    if (!bound.contains(variable)) {
      String unbound = "has no value in " + user + ". Bind it " + where + ".";
      report(variable, reserved.getOrDefault(variable, unbound), at);
    }
  }

  private void report(Var variable, String problem, Position at) {
    issues.add(
        Issue.error(Issue.Stage.WELL_FORMEDNESS, Terms.written(variable) + " " + problem, at));
  }
}
