package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/** For each row that a rule added: which rule, and the rows that its body matched. */
final class Provenance {
  private static final int BYTES_PER_NUMBER = 6;

  private final Budget budget;
  private final IntArrayList rules = new IntArrayList();
  private final IntArrayList premiseEnds = new IntArrayList();

  /** A row, or the complement of a place in {@link #shared}. */
  private final IntArrayList premises = new IntArrayList();

  private final List<IntList> shared = new ArrayList<>();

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
      } else if (goal instanceof Goal.Grouping grouping
          && slots[grouping.premises()] != Dictionary.NONE) {
        premises.add(~slots[grouping.premises()]);
      }
    }
    budget.spend(BYTES_PER_NUMBER * (2L + premises.size() - before));
    rules.add(rule);
    premiseEnds.add(premises.size());
  }

  /** Keeps rows that many derivations may rest on, and numbers them. */
  int share(IntList rows) {
    shared.add(rows);
    return shared.size() - 1;
  }

  int size() {
    return rules.size();
  }

  int rule(int derivation) {
    return rules.getInt(derivation);
  }

  /** The rows of a derivation's own patterns, then those of each of its GROUPs. */
  List<IntList> premises(int derivation) {
    int from = derivation == 0 ? 0 : premiseEnds.getInt(derivation - 1);
    IntList own = new IntArrayList();
    List<IntList> parts = new ArrayList<>(List.of(own));
    for (int premise : premises.subList(from, premiseEnds.getInt(derivation))) {
      if (premise < 0) {
        parts.add(shared.get(~premise));
      } else if (!own.contains(premise)) {
        own.add(premise);
      }
    }
    return parts;
  }
}
