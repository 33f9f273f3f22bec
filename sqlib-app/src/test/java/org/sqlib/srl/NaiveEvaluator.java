package org.sqlib.srl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.aggregate.Accumulator;
import org.apache.jena.sparql.expr.aggregate.Aggregator;
import org.apache.jena.sparql.expr.aggregate.AggregatorFactory;
import org.apache.jena.sparql.function.FunctionEnv;
import org.apache.jena.sparql.function.FunctionEnvBase;
import org.sqlib.srl.syntax.Aggregate;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.Terms;

/**
 * The specification, read literally: elements in written order, no indexes, and every rule of a
 * stratum again until nothing changes. It shares only the parser with the engine, and is told the
 * strata by {@link RandomPrograms}.
 */
final class NaiveEvaluator {
  private final FunctionEnv environment = new FunctionEnvBase();
  private final Set<Triple> base;
  private final Set<Triple> working;

  private NaiveEvaluator(Graph base) {
    this.base = base.find().toSet();
    working = new HashSet<>(this.base);
  }

  /** The rules come in strata, lowest first. */
  static Graph infer(List<List<Rule>> strata, List<Triple> data, Graph base) {
    NaiveEvaluator evaluator = new NaiveEvaluator(base);
    evaluator.working.addAll(data);
    for (List<Rule> stratum : strata) {
      stratum.stream().filter(Rule::runsOnce).forEach(evaluator::fire);
      for (int size = -1; size != evaluator.working.size(); ) {
        size = evaluator.working.size();
        stratum.stream().filter(rule -> !rule.runsOnce()).forEach(evaluator::fire);
      }
    }
    evaluator.working.removeAll(evaluator.base);
    return Srl.graph(evaluator.working);
  }

  private void fire(Rule rule) {
    for (Binding solution :
        solve(rule.body(), BindingFactory.empty(), rule.ground() ? base : working)) {
      Map<Node, Node> blanks = new HashMap<>();
      for (Triple template : rule.head()) {
        Triple triple =
            Terms.map(
                template,
                term ->
                    term.isBlank()
                        ? blanks.computeIfAbsent(term, label -> NodeFactory.createBlankNode())
                        : Var.lookup(solution, term));
        if (Terms.isLegal(triple)) {
          working.add(triple);
        }
      }
    }
  }

  private List<Binding> solve(List<Element> block, Binding start, Set<Triple> graph) {
    List<Binding> solutions = List.of(start);
    for (Element element : block) {
      solutions = solutions.stream().flatMap(solution -> apply(element, solution, graph)).toList();
    }
    return solutions;
  }

  private Stream<Binding> apply(Element element, Binding solution, Set<Triple> graph) {
    if (element instanceof Element.Pattern pattern) {
      return graph.stream()
          .map(triple -> match(pattern.triple(), triple, solution))
          .filter(Objects::nonNull);
    }
    if (element instanceof Element.Filter filter) {
      return Stream.of(solution).filter(row -> filter.condition().isSatisfied(row, environment));
    }
    if (element instanceof Element.Negation not) {
      return Stream.of(solution)
          .filter(row -> solve(not.block(), row, not.ground() ? base : graph).isEmpty());
    }
    if (element instanceof Element.Assignment set) {
      try {
        return Stream.of(
            BindingFactory.binding(
                solution, set.target(), set.value().eval(solution, environment).asNode()));
      } catch (ExprEvalException e) {
        return Stream.empty();
      }
    }
    return group((Element.Group) element, solution, graph);
  }

  private Stream<Binding> group(Element.Group group, Binding incoming, Set<Triple> graph) {
    Map<Binding, List<Binding>> partitions = new HashMap<>();
    if (group.keys().isEmpty()) {
      partitions.put(BindingFactory.empty(), new ArrayList<>());
    }
    for (Binding row : solve(group.block(), project(incoming, group.keys()), graph)) {
      partitions.computeIfAbsent(project(row, group.keys()), keys -> new ArrayList<>()).add(row);
    }
    List<Binding> results = new ArrayList<>();
    partitions.forEach(
        (keys, rows) -> {
          Binding result = incoming;
          for (Var key : group.keys()) {
            result = match(key, keys.get(key), result);
          }
          for (Aggregate aggregate : group.aggregates()) {
            NodeValue value = aggregate(aggregate, rows);
            if (value == null) {
              return;
            }
            result = BindingFactory.binding(result, aggregate.target(), value.asNode());
          }
          results.add(result);
        });
    return results.stream();
  }

  private NodeValue aggregate(Aggregate aggregate, List<Binding> rows) {
    Expr argument = aggregate.argument() == null ? null : new ExprVar(aggregate.argument());
    Aggregator aggregator =
        switch (aggregate.kind()) {
          case COUNT ->
              argument == null
                  ? AggregatorFactory.createCount(aggregate.distinct())
                  : AggregatorFactory.createCountExpr(aggregate.distinct(), argument);
          case SUM -> AggregatorFactory.createSum(false, argument);
          case MIN -> AggregatorFactory.createMin(false, argument);
          case MAX -> AggregatorFactory.createMax(false, argument);
        };
    if (rows.isEmpty()) {
      return aggregator.getValueEmpty() == null
          ? null
          : NodeValue.makeNode(aggregator.getValueEmpty());
    }
    Accumulator accumulator = aggregator.createAccumulator();
    rows.forEach(row -> accumulator.accumulate(row, environment));
    return accumulator.getValue();
  }

  private static Binding project(Binding row, List<Var> variables) {
    var projected = Binding.builder();
    variables.stream()
        .distinct()
        .filter(row::contains)
        .forEach(variable -> projected.add(variable, row.get(variable)));
    return projected.build();
  }

  private static Binding match(Triple pattern, Triple triple, Binding solution) {
    Binding afterSubject = match(pattern.getSubject(), triple.getSubject(), solution);
    Binding afterPredicate = match(pattern.getPredicate(), triple.getPredicate(), afterSubject);
    return match(pattern.getObject(), triple.getObject(), afterPredicate);
  }

  private static Binding match(Node pattern, Node term, Binding solution) {
    if (solution == null) {
      return null;
    }
    if (pattern.isTripleTerm() && term.isTripleTerm()) {
      return match(pattern.getTriple(), term.getTriple(), solution);
    }
    if (pattern instanceof Var variable && !solution.contains(variable)) {
      return BindingFactory.binding(solution, variable, term);
    }
    return Var.lookup(solution, pattern).equals(term) ? solution : null;
  }
}
