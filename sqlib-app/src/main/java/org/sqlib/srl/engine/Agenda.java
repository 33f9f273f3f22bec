package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.List;

/** Takes mutually recursive rules to their fixpoint, waking only those that a new row could fit. */
final class Agenda {
  private static final int SUBJECT = 1;
  private static final int PREDICATE = 2;
  private static final int OBJECT = 4;

  /** The rules that have a pattern with certain constants. */
  private static final class Watchers {
    final IntArrayList rules = new IntArrayList(1);
    int lastWokenAtRows;
  }

  private final List<RunningRule> rules;
  private final TripleTable graph;

  /** By a hash of the constants: a collision only wakes a rule for nothing. */
  private final Long2ObjectOpenHashMap<Watchers> watchers = new Long2ObjectOpenHashMap<>();

  /** The combinations of positions at which some pattern has constants. */
  private final int[] shapes;

  private final IntLinkedOpenHashSet awake = new IntLinkedOpenHashSet();
  private int announcedRows;

  Agenda(List<RunningRule> rules, TripleTable graph) {
    this.rules = rules;
    this.graph = graph;
    announcedRows = graph.size();
    BitSet used = new BitSet();
    for (int number = 0; number < rules.size(); number++) {
      RunningRule rule = rules.get(number);
      for (Goal.Match pattern : rule.patterns()) {
        int subject = rule.constantAt(pattern.subject());
        int predicate = rule.constantAt(pattern.predicate());
        int object = rule.constantAt(pattern.object());
        int shape =
            (subject == Dictionary.NONE ? 0 : SUBJECT)
                | (predicate == Dictionary.NONE ? 0 : PREDICATE)
                | (object == Dictionary.NONE ? 0 : OBJECT);
        used.set(shape);
        watchers
            .computeIfAbsent(key(shape, subject, predicate, object), (long key) -> new Watchers())
            .rules
            .add(number);
      }
    }
    shapes = used.stream().toArray();
  }

  void runToFixpoint(Budget budget) {
    rules.forEach(RunningRule::fireOnEverything);
    for (announceNewRows(); !awake.isEmpty(); announceNewRows()) {
      budget.checkCancelled();
      rules.get(awake.removeFirstInt()).fireOnNewRows();
    }
  }

  private void announceNewRows() {
    int rows = graph.size();
    for (int row = announcedRows; row < rows && awake.size() < rules.size(); row++) {
      for (int shape : shapes) {
        Watchers found =
            watchers.get(key(shape, graph.subject(row), graph.predicate(row), graph.object(row)));
        if (found != null && found.lastWokenAtRows < rows) {
          found.lastWokenAtRows = rows;
          found.rules.forEach((int rule) -> awake.add(rule));
        }
      }
    }
    announcedRows = rows;
  }

  private static long key(int shape, int subject, int predicate, int object) {
    long multiplier = 0x9E3779B97F4A7C15L;
    long key = shape * multiplier + ((shape & SUBJECT) == 0 ? 0 : subject);
    key = key * multiplier + ((shape & PREDICATE) == 0 ? 0 : predicate);
    return key * multiplier + ((shape & OBJECT) == 0 ? 0 : object);
  }
}
