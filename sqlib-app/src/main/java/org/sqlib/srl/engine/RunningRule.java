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
  private final Workspace workspace;
  private final Tally tally;
  private final List<Goal> body;
  private final List<Goal.Match> patterns = new ArrayList<>();
  private final Head head;
  private final BitSet constants;
  private final int[] slots;
  private final Planner planner;
  private final int initialRows;

  /** For each pattern, the plan that starts with its new rows. */
  private final @Nullable Step[] plans;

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
    plans = new Step[patterns.size()];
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
    for (int at = 0; at < plans.length; at++) {
      Goal.Match pattern = patterns.get(at);
      if (mayMatchNewRows(pattern)) {
        pattern.range().set(seenRows, rows);
        planStartingWith(at).run(slots);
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

  private Step planStartingWith(int pattern) {
    Step plan = plans[pattern];
    if (plan == null) {
      plan = planner.plan(body, constants, patterns.get(pattern), head.slotsRead(), head);
      plans[pattern] = plan;
    }
    return plan;
  }

  private void finishFiring(long start) {
    tally.firings++;
    tally.nanos += System.nanoTime() - start;
  }
}
