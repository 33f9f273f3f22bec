package org.sqlib.srl.engine;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A body element whose variables and constants have become slot numbers. */
sealed interface Goal {
  /** Every slot that the goal reads or writes. */
  BitSet slots();

  /**
   * A row of the graph, or of the table of triple terms.
   *
   * @param result takes the row's number, or for a triple term the term
   */
  record Match(int subject, int predicate, int object, int result, boolean isTerm, Range range)
      implements Goal {
    /** No two matches of a rule share a result slot. */
    boolean is(@Nullable Match other) {
      return other != null && other.result == result;
    }

    @Override
    public BitSet slots() {
      BitSet slots = new BitSet();
      slots.set(subject);
      slots.set(predicate);
      slots.set(object);
      slots.set(result);
      return slots;
    }
  }

  /** A FILTER, which may run as soon as its slots are bound. */
  record Test(Predicate<int[]> condition, BitSet slots) implements Goal {}

  /**
   * A NOT, which may run as soon as the slots that it shares with the rest are bound.
   *
   * @param slots the shared ones only
   */
  record Absence(List<Goal> block, BitSet slots) implements Goal {}

  /** A SET. Nothing is moved past it, since it may make a new term for each solution. */
  record Assignment(int target, Expressions.Compiled value, BitSet slots) implements Goal {}

  /**
   * A GROUP. Nothing is moved past it.
   *
   * @param premises the slot that takes the number of the current partition's rows in a trace
   */
  record Grouping(
      int[] keys, List<Goal> block, List<Partition.Column> columns, int premises, BitSet slots)
      implements Goal {}
}
