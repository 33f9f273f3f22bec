package org.sqlib.srl.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlib.srl.syntax.Rule;

/** A rule that remembers how much of the graph it has seen, and joins only what has come since. */
final class RunningRule {
  /** A join must be this many times the graph to pay for the indexes of a second plan. */
  private static final int HEAVY_JOIN = 32;

  private record Plan(Step steps, double lookUps) {}

  private final Workspace workspace;
  private final Tally tally;
  private final List<Goal> body;
  private final List<Goal.Match> patterns = new ArrayList<>();
  private final Head head;
  private final BitSet constants;
  private final int[] slots;
  private final Planner planner;
  private final int initialRows;

  /** For each pattern, the plan that starts with its new rows; then one with a free start. */
  private final @Nullable Plan[] plans;

  private int growthWhenPlanned;
  private int seenRows;

  /**
   * Prepares a rule, once the earlier steps of the program are complete.
   *
   * @param onNewTriple is run for each triple that the rule adds
   */
  RunningRule(
      Rule rule, int number, Workspace workspace, int baseSize, Tally tally, Runnable onNewTriple) {
    this.workspace = workspace;
    this.tally = tally;
    RuleTranslator translator = new RuleTranslator(workspace, baseSize, tally);
    List<Goal> goals = translator.block(rule.body(), rule.ground());
    Provenance provenance = workspace.provenance();
    Consumer<int[]> derived =
        solution -> {
          onNewTriple.run();
          if (provenance != null) {
            provenance.record(number, goals, solution);
          }
        };
    body = goals;
    head = new Head(rule.head(), translator, workspace, tally, derived);
    constants = translator.constants();
    slots = translator.initialSlots();
    planner = new Planner(workspace, constants, slots);
    for (Goal goal : body) {
      if (goal instanceof Goal.Match match && !match.isTerm()) {
        patterns.add(match);
      }
    }
    plans = new Plan[patterns.size() + 1];
    initialRows = workspace.graph().size();
  }

  List<Goal.Match> patterns() {
    return patterns;
  }

  /** The term in a slot if it is a constant, otherwise NONE. */
  int constantAt(int slot) {
    return constants.get(slot) ? slots[slot] : Dictionary.NONE;
  }

  /** The first firing, over the graph as it was when the rule was prepared. */
  void fireOnEverything() {
    long start = System.nanoTime();
    seenRows = initialRows;
    boolean countsSolutions = body.stream().anyMatch(goal -> goal instanceof Goal.Assignment);
    planner.plan(body, constants, null, countsSolutions ? null : head.slotsRead(), head).run(slots);
    finishFiring(start);
  }

  /**
   * Finds each solution that uses a new row exactly once: by the first pattern that matches a new
   * row, with the patterns before it held to old rows.
   */
  void fireOnNewRows() {
    long start = System.nanoTime();
    int rows = workspace.graph().size();
    if (rows - initialRows > 2L * growthWhenPlanned) {
      growthWhenPlanned = rows - initialRows;
      Arrays.fill(plans, null);
    }
    patterns.forEach(pattern -> pattern.range().set(0, rows));
    for (int at = 0; at < patterns.size(); at++) {
      Goal.Match pattern = patterns.get(at);
      if (mayMatchNewRows(pattern)) {
        pattern.range().set(seenRows, rows);
        planFor(at).steps().run(slots);
      }
      pattern.range().set(0, seenRows);
    }
    seenRows = rows;
    finishFiring(start);
  }

  private boolean mayMatchNewRows(Goal.Match pattern) {
    int predicate = constantAt(pattern.predicate());
    if (predicate == Dictionary.NONE) {
      return true;
    }
    TripleTable.Relation relation = workspace.graph().relation(predicate);
    return relation != null && relation.rows.topInt() >= seenRows;
  }

  /** A few new rows are the best start, but a flood of them may be better met last. */
  private Plan planFor(int pattern) {
    Plan fromNewRows = plan(pattern);
    double lookUps = fromNewRows.lookUps() * leastNewMatches(patterns.get(pattern));
    if (lookUps < (double) HEAVY_JOIN * workspace.graph().size()) {
      return fromNewRows;
    }
    Plan free = plan(patterns.size());
    return free.lookUps() < lookUps / 2 ? free : fromNewRows;
  }

  /** Zero unless the count is at hand, as it is for {@code ?s :p ?o}. */
  private int leastNewMatches(Goal.Match pattern) {
    int predicate = constantAt(pattern.predicate());
    TripleTable.Relation relation =
        predicate == Dictionary.NONE ? null : workspace.graph().relation(predicate);
    return relation == null
            || constants.get(pattern.subject())
            || constants.get(pattern.object())
            || pattern.subject() == pattern.object()
        ? 0
        : relation.seek(pattern.range().to) - relation.seek(seenRows);
  }

  private Plan plan(int start) {
    Plan plan = plans[start];
    if (plan == null) {
      Goal.Match first = start < patterns.size() ? patterns.get(start) : null;
      plan =
          new Plan(
              planner.plan(body, constants, first, head.slotsRead(), head),
              planner.lookUps(body, first));
      plans[start] = plan;
    }
    return plan;
  }

  private void finishFiring(long start) {
    tally.firings++;
    tally.nanos += System.nanoTime() - start;
  }
}
