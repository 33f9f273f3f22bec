package org.sqlib.srl.engine;

import java.util.BitSet;

/** The ways to find a pattern's matches, by which of its slots are already bound. */
final class Scans {
  private final TripleTable table;
  private final Budget budget;
  private final Range range;
  private final int subject;
  private final int predicate;
  private final int object;
  private final int result;
  private final boolean needsRow;
  private final Step next;

  private Scans(Goal.Match match, TripleTable table, Workspace workspace, Step next) {
    this.table = table;
    budget = workspace.budget();
    needsRow = match.isTerm() || workspace.provenance() != null;
    this.next = next;
    range = match.range();
    subject = match.subject();
    predicate = match.predicate();
    object = match.object();
    result = match.result();
  }

  static Step of(Goal.Match match, BitSet bound, Workspace workspace, Step next) {
    if (!match.isTerm()) {
      return new Scans(match, workspace.graph(), workspace, next).choose(bound);
    }
    Dictionary terms = workspace.terms();
    int term = match.result();
    if (bound.get(term)) {
      Sweep unpack = new Scans(match, terms.tripleTerms(), workspace, next).new Sweep(bound);
      return slots -> {
        int row = terms.rowOfTerm(slots[term]);
        return row != Dictionary.NONE && unpack.bind(row, slots) && next.run(slots);
      };
    }
    Step rowToTerm =
        slots -> {
          slots[term] = terms.termOfRow(slots[term]);
          return next.run(slots);
        };
    return new Scans(match, terms.tripleTerms(), workspace, rowToTerm).choose(bound);
  }

  private Step choose(BitSet bound) {
    if (!bound.get(predicate) || (!bound.get(subject) && !bound.get(object))) {
      return new Sweep(bound);
    }
    if (bound.get(subject) && bound.get(object)) {
      return new LookUp();
    }
    return bound.get(subject) ? slots -> follow(slots, true) : slots -> follow(slots, false);
  }

  /** The inner loop of nearly every join: one end and the predicate are known. */
  private boolean follow(int[] slots, boolean forwards) {
    budget.checkCancelled();
    TripleTable.Relation relation = table.relation(slots[predicate]);
    if (relation == null) {
      return false;
    }
    int to = range.to;
    int free = forwards ? object : subject;
    int[] entries =
        forwards
            ? relation.bySubject.entries(slots[subject], to)
            : relation.byObject.entries(slots[object], to);
    int end = Index.seek(entries, to);
    for (int at = Index.seek(entries, range.from); at < end; at += Index.STRIDE) {
      at = next.skip(slots, free, entries, at, end);
      if (at == end) {
        break;
      }
      slots[result] = entries[at];
      slots[free] = entries[at + 1];
      if (next.run(slots)) {
        return true;
      }
    }
    return false;
  }

  /** Asks for one triple. */
  private final class LookUp implements Step {
    private final Presence presence = new Presence(table, subject, predicate, object);

    @Override
    public boolean run(int[] slots) {
      TripleTable.Relation relation = table.relation(slots[predicate]);
      if (relation == null) {
        return false;
      }
      if (!needsRow && relation.isWithin(range)) {
        return relation.contains(slots[subject], slots[object]) && next.run(slots);
      }
      int row = table.find(slots[subject], slots[predicate], slots[object]);
      slots[result] = row;
      return row >= range.from && row < range.to && next.run(slots);
    }

    @Override
    public int skip(int[] slots, int free, int[] entries, int at, int end) {
      return presence.skipWhile(false, slots, free, entries, at, end);
    }
  }

  /** Tries each row of a predicate, of a subject, of an object or of the whole table. */
  private final class Sweep implements Step {
    private final boolean knowsSubject;
    private final boolean knowsPredicate;
    private final boolean knowsObject;
    private final boolean checksPredicate;
    private final boolean checksObject;

    Sweep(BitSet bound) {
      knowsSubject = bound.get(subject);
      knowsPredicate = bound.get(predicate);
      knowsObject = bound.get(object);
      checksPredicate = knowsPredicate || predicate == subject;
      checksObject = knowsObject || object == subject || object == predicate;
    }

    @Override
    public boolean run(int[] slots) {
      budget.checkCancelled();
      int to = Math.min(range.to, table.size());
      if (knowsPredicate) {
        TripleTable.Relation relation = table.relation(slots[predicate]);
        return relation != null && overRows(relation, to, slots);
      }
      if (knowsSubject || knowsObject) {
        return overEntries(fewestEntries(to, slots), to, slots);
      }
      for (int row = range.from; row < to; row++) {
        if (visit(row, slots)) {
          return true;
        }
      }
      return false;
    }

    private int[] fewestEntries(int to, int[] slots) {
      if (!knowsObject) {
        return table.bySubject().entries(slots[subject], to);
      }
      int[] ofObject = table.byObject().entries(slots[object], to);
      int[] ofSubject = knowsSubject ? table.bySubject().entries(slots[subject], to) : ofObject;
      return ofSubject[0] < ofObject[0] ? ofSubject : ofObject;
    }

    private boolean overRows(TripleTable.Relation relation, int to, int[] slots) {
      int[] rows = relation.rows.elements();
      int end = relation.rows.size();
      for (int at = relation.seek(range.from); at < end && rows[at] < to; at++) {
        if (visit(rows[at], slots)) {
          return true;
        }
      }
      return false;
    }

    private boolean overEntries(int[] entries, int to, int[] slots) {
      int end = Index.seek(entries, to);
      for (int at = Index.seek(entries, range.from); at < end; at += Index.STRIDE) {
        if (visit(entries[at], slots)) {
          return true;
        }
      }
      return false;
    }

    private boolean visit(int row, int[] slots) {
      slots[result] = row;
      return bind(row, slots) && next.run(slots);
    }

    boolean bind(int row, int[] slots) {
      return bind(slots, subject, table.subject(row), knowsSubject)
          && bind(slots, predicate, table.predicate(row), checksPredicate)
          && bind(slots, object, table.object(row), checksObject);
    }

    private boolean bind(int[] slots, int slot, int term, boolean isBound) {
      if (isBound) {
        return slots[slot] == term;
      }
      slots[slot] = term;
      return true;
    }
  }
}
