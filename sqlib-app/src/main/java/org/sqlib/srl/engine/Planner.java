package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Orders a rule's goals by the sizes in the graph as it is now, and links them into steps. */
final class Planner {
  private final Workspace workspace;
  private final BitSet constants;
  private final int[] constantTerms;

  private record Placed(Goal goal, BitSet boundBefore) {}

  Planner(Workspace workspace, BitSet constants, int[] constantTerms) {
    this.workspace = workspace;
    this.constants = constants;
    this.constantTerms = constantTerms;
  }

  /**
   * Plans a block.
   *
   * @param first the match to start with, if one is known to have few rows
   * @param needed the slots that {@code last} reads; null if it must see every solution, even those
   *     that agree on all of them
   */
  Step plan(
      List<Goal> goals,
      BitSet initiallyBound,
      Goal.@Nullable Match first,
      @Nullable BitSet needed,
      Step last) {
    List<Placed> order = order(goals, initiallyBound, first);
    Step step = last;
    BitSet readLater = needed == null ? null : copy(needed);
    for (int at = order.size() - 1; at >= 0; at--) {
      Placed placed = order.get(at);
      boolean followsAssignment = at > 0 && order.get(at - 1).goal() instanceof Goal.Assignment;
      step = link(placed.goal(), placed.boundBefore(), readLater, followsAssignment, step);
      if (readLater != null) {
        readLater.or(placed.goal().slots());
      }
    }
    return step;
  }

  /** How many look-ups a body's plan should take: in all, or for each row of {@code first}. */
  double lookUps(List<Goal> body, Goal.@Nullable Match first) {
    double lookUps = 0;
    double solutions = 1;
    Placed previous = null;
    for (Placed placed : order(body, constants, first)) {
      if (placed.goal() instanceof Goal.Match match && !match.is(first)) {
        if (previous != null) {
          solutions *=
              Math.max(1, expectedRows((Goal.Match) previous.goal(), previous.boundBefore()));
        }
        lookUps += solutions;
        previous = placed;
      }
    }
    return lookUps;
  }

  private List<Placed> order(List<Goal> goals, BitSet initiallyBound, Goal.@Nullable Match first) {
    List<Placed> order = new ArrayList<>();
    BitSet bound = copy(initiallyBound);
    List<Goal> movable = new ArrayList<>();
    for (Goal goal : goals) {
      if (goal instanceof Goal.Match match && match.is(first)) {
        place(goal, bound, order);
      } else if (goal instanceof Goal.Assignment || goal instanceof Goal.Grouping) {
        placeCheapestFirst(movable, bound, order);
        place(goal, bound, order);
      } else {
        movable.add(goal);
      }
    }
    placeCheapestFirst(movable, bound, order);
    return order;
  }

  private void placeCheapestFirst(List<Goal> goals, BitSet bound, List<Placed> order) {
    while (!goals.isEmpty()) {
      workspace.budget().checkCancelled();
      place(goals.remove(cheapest(goals, bound)), bound, order);
    }
  }

  private int cheapest(List<Goal> goals, BitSet bound) {
    IntList matches = new IntArrayList();
    for (int at = 0; at < goals.size(); at++) {
      if (goals.get(at) instanceof Goal.Match) {
        matches.add(at);
      } else if (unbound(goals.get(at), bound).isEmpty()) {
        return at;
      }
    }
    int best = matches.getInt(0);
    double fewest = Double.POSITIVE_INFINITY;
    // An estimate may build an index, so none is made when there is no choice.
    for (int at = 0; at < matches.size() && matches.size() > 1; at++) {
      double rows = expectedRows((Goal.Match) goals.get(matches.getInt(at)), bound);
      if (rows < fewest) {
        fewest = rows;
        best = matches.getInt(at);
      }
    }
    return best;
  }

  /** How many rows one incoming solution can be expected to match. */
  private double expectedRows(Goal.Match match, BitSet bound) {
    TripleTable table = match.isTerm() ? workspace.terms().tripleTerms() : workspace.graph();
    boolean knowsSubject = bound.get(match.subject());
    boolean knowsObject = bound.get(match.object());
    boolean knowsPredicate = bound.get(match.predicate());
    if (bound.get(match.result()) || (knowsSubject && knowsObject)) {
      return knowsPredicate ? 0 : 1;
    }
    if (!constants.get(match.predicate())) {
      double rows = knowsPredicate ? table.size() / (table.relationCount() + 1.0) : table.size();
      return knowsSubject ? Math.cbrt(rows) : knowsObject ? Math.sqrt(rows) : rows;
    }
    TripleTable.Relation relation = table.relation(constantTerms[match.predicate()]);
    if (relation == null) {
      return 0;
    }
    if (!knowsSubject && !knowsObject) {
      return relation.rows.size();
    }
    Index index = knowsSubject ? relation.bySubject : relation.byObject;
    int key = knowsSubject ? match.subject() : match.object();
    return constants.get(key)
        ? index.count(constantTerms[key], table.size())
        : index.averageCount(table.size());
  }

  private static void place(Goal goal, BitSet bound, List<Placed> order) {
    order.add(new Placed(goal, copy(bound)));
    bound.or(goal.slots());
  }

  private Step link(
      Goal goal, BitSet bound, @Nullable BitSet readLater, boolean followsAssignment, Step next) {
    if (goal instanceof Goal.Match match) {
      BitSet binds = unbound(match, bound);
      boolean mayMatchMany = binds.cardinality() > 1;
      if (mayMatchMany && readLater != null && !binds.intersects(readLater)) {
        // Nothing reads what it binds, so one match is as good as all of them.
        Step exists = Scans.of(match, bound, workspace, Step.FOUND);
        return slots -> exists.run(slots) && next.run(slots);
      }
      return Scans.of(match, bound, workspace, next);
    }
    if (goal instanceof Goal.Test test) {
      Predicate<int[]> condition = test.condition();
      return slots -> condition.test(slots) && next.run(slots);
    }
    if (goal instanceof Goal.Absence absence) {
      Step exists = plan(absence.block(), bound, null, new BitSet(), Step.FOUND);
      return slots -> !exists.run(slots) && next.run(slots);
    }
    if (goal instanceof Goal.Assignment assignment) {
      return slots -> {
        int term = assignment.value().term(slots, followsAssignment);
        slots[assignment.target()] = term;
        return term != Dictionary.NONE && next.run(slots);
      };
    }
    Goal.Grouping grouping = (Goal.Grouping) goal;
    return new GroupStep(
        grouping, bound, workspace, last -> plan(grouping.block(), bound, null, null, last), next);
  }

  private static BitSet unbound(Goal goal, BitSet bound) {
    BitSet slots = copy(goal.slots());
    slots.andNot(bound);
    return slots;
  }

  private static BitSet copy(BitSet slots) {
    return (BitSet) slots.clone();
  }
}
