package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** For each row that a rule added: which rule, and the rows that its body matched. */
final class Provenance {
  private static final int BYTES_PER_NUMBER = 6;

  private final Budget budget;
  private final IntArrayList rules = new IntArrayList();
  private final IntArrayList premiseEnds = new IntArrayList();
  private final IntArrayList premises = new IntArrayList();

  Provenance(Budget budget) {
    this.budget = budget;
  }

  /** The slots that hold the rows matched by a block's own patterns. */
  static int[] rowSlots(List<Goal> block) {
    return block.stream()
        .filter(goal -> goal instanceof Goal.Match match && !match.isTerm())
        .mapToInt(goal -> ((Goal.Match) goal).result())
        .toArray();
  }

  /** Called for every derived row in turn, with the solution that derived it. */
  void record(int rule, List<Goal> body, int[] slots) {
    int before = premises.size();
    for (Goal goal : body) {
      if (goal instanceof Goal.Match match && !match.isTerm()) {
        premises.add(slots[match.result()]);
      } else if (goal instanceof Goal.Grouping grouping) {
        premises.addAll(grouping.premises());
      }
    }
    budget.spend(BYTES_PER_NUMBER * (2L + premises.size() - before));
    rules.add(rule);
    premiseEnds.add(premises.size());
  }

  int size() {
    return rules.size();
  }

  int rule(int derivation) {
    return rules.getInt(derivation);
  }

  IntList premises(int derivation) {
    return premises.subList(
        derivation == 0 ? 0 : premiseEnds.getInt(derivation - 1), premiseEnds.getInt(derivation));
  }
}
