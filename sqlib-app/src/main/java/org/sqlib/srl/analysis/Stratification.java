package org.sqlib.srl.analysis;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sqlib.spi.Cancellation;
import org.sqlib.srl.syntax.Rule;

/** Puts rules in an order in which each finds complete whatever it negates or reads only once. */
final class Stratification {
  private static final int MAX_NAMED_RULES = 20;

  private final List<Rule> rules;
  private final DependencyGraph graph;
  private final Components components;

  Stratification(List<Rule> rules, Cancellation cancellation) {
    this.rules = rules;
    graph = new DependencyGraph(rules, cancellation);
    components = new Components(graph);
  }

  /** One forbidden cycle for each set of mutually dependent rules that has any. */
  List<Issue> issues() {
    List<Issue> issues = new ArrayList<>();
    IntSet reported = new IntOpenHashSet();
    for (DependencyGraph.ClosedEdge edge : graph.closedEdges()) {
      int component = components.of(edge.rule());
      if (component == components.of(edge.pattern()) && reported.add(component)) {
        issues.add(Issue.error(Issue.Stage.STRATIFICATION, describe(edge), edge.position()));
      }
    }
    return issues;
  }

  /** Meaningful only when there are no issues. */
  List<Program.Step> steps() {
    List<IntList> ordered = components.inOrder();
    Map<Integer, List<DependencyGraph.ClosedEdge>> closed =
        graph.closedEdges().stream().collect(Collectors.groupingBy(e -> components.of(e.rule())));
    // A pattern that no rule can satisfy has the stratum -1, so that negating it costs none.
    int[] strata = new int[ordered.size()];
    List<Program.Step> steps = new ArrayList<>();
    for (int component = 0; component < strata.length; component++) {
      IntList nodes = ordered.get(component);
      List<Integer> members =
          nodes.intStream().filter(n -> n < rules.size()).sorted().boxed().toList();
      int stratum = members.isEmpty() ? -1 : 0;
      for (int node : nodes) {
        for (int successor : graph.successors(node)) {
          stratum = Math.max(stratum, strata[components.of(successor)]);
        }
      }
      for (DependencyGraph.ClosedEdge edge : closed.getOrDefault(component, List.of())) {
        stratum = Math.max(stratum, strata[components.of(edge.pattern())] + 1);
      }
      strata[component] = stratum;
      if (!members.isEmpty()) {
        steps.add(new Program.Step(members, nodes.size() > 1, stratum));
      }
    }
    steps.sort(Comparator.comparingInt(Program.Step::stratum));
    return steps;
  }

  private String describe(DependencyGraph.ClosedEdge edge) {
    List<String> cycle = cycleThrough(edge);
    String chain =
        cycle.size() == 1
            ? cycle.get(0) + " depends on itself"
            : cycle.get(0)
                + " depends on "
                + cycle.stream()
                    .skip(1)
                    .limit(MAX_NAMED_RULES)
                    .collect(Collectors.joining(", which depends on "))
                + (cycle.size() > MAX_NAMED_RULES + 1
                    ? ", and so on back to "
                    : ", which depends on ")
                + cycle.get(0);
    String remedy =
        edge.negated()
            ? ". The cycle passes through this NOT. Derive a different predicate, or write NOT GROUND to look only at the base graph."
            : ". A rule with SET or GROUP, or with a blank node or a new triple term in its head, runs once and cannot be in a cycle. Derive a different predicate, or write WHERE GROUND to match only the base graph.";
    return "The rules cannot be stratified: " + chain + remedy;
  }

  /** The rules on a shortest way from the edge's pattern back to its rule, that rule first. */
  private List<String> cycleThrough(DependencyGraph.ClosedEdge edge) {
    Int2IntOpenHashMap reachedFrom = new Int2IntOpenHashMap();
    IntArrayFIFOQueue frontier = new IntArrayFIFOQueue();
    reachedFrom.put(edge.pattern(), edge.rule());
    frontier.enqueue(edge.pattern());
    while (!reachedFrom.containsKey(edge.rule())) {
      int node = frontier.dequeueInt();
      for (int successor : graph.successors(node)) {
        if (components.of(successor) == components.of(node)
            && !reachedFrom.containsKey(successor)) {
          reachedFrom.put(successor, node);
          frontier.enqueue(successor);
        }
      }
    }
    Deque<String> cycle = new ArrayDeque<>();
    int node = edge.rule();
    do {
      node = reachedFrom.get(node);
      if (node < rules.size()) {
        cycle.addFirst(rules.get(node).label());
      }
    } while (node != edge.rule());
    return List.copyOf(cycle);
  }
}
