package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A set of triples that only grows. Rows are numbered in order of arrival, so that the base graph,
 * or what a rule has not yet seen, is just a {@link Range} of rows.
 */
final class TripleTable {
  private static final int BYTES_PER_LOOKUP_ENTRY = 28;

  private static final int BYTES_PER_RELATION = 600;

  private final Budget budget;
  private final Rows triples;
  private final Index bySubject;
  private final Index byObject;
  private @Nullable Relation[] relations = new Relation[64];
  private int relationCount;

  /** The rows of one predicate. */
  final class Relation {
    final IntArrayList rows = new IntArrayList();
    final Index bySubject = new Index(rows, triples, Rows.SUBJECT, budget);
    final Index byObject = new Index(rows, triples, Rows.OBJECT, budget);
    private final PairSet pairs = new PairSet(budget);

    /** Filled only when a row is asked for: most relations just need to refuse duplicates. */
    private final Long2IntOpenHashMap rowByPair = new Long2IntOpenHashMap(2);

    /** The place in {@link #rows} of the first that is not below {@code row}. */
    int seek(int row) {
      int found = Arrays.binarySearch(rows.elements(), 0, rows.size(), row);
      return found < 0 ? -found - 1 : found;
    }

    boolean contains(int subject, int object) {
      return pairs.contains(subject, object);
    }

    boolean isWithin(Range range) {
      return range.from <= rows.getInt(0) && rows.topInt() < range.to;
    }

    private int rowOf(int subject, int object) {
      if (!pairs.contains(subject, object)) {
        return Dictionary.NONE;
      }
      while (rowByPair.size() < rows.size()) {
        int row = rows.getInt(rowByPair.size());
        budget.spend(BYTES_PER_LOOKUP_ENTRY);
        rowByPair.put(pair(subject(row), object(row)), row);
      }
      return rowByPair.get(pair(subject, object));
    }
  }

  TripleTable(Budget budget) {
    this.budget = budget;
    triples = new Rows(budget);
    bySubject = new Index(null, triples, Rows.SUBJECT, budget);
    byObject = new Index(null, triples, Rows.OBJECT, budget);
  }

  /** Whether the triple is new. */
  boolean add(int subject, int predicate, int object) {
    Relation relation = relation(predicate);
    if (relation == null) {
      relation = newRelation(predicate);
    }
    boolean isNew = relation.pairs.add(subject, object);
    if (isNew) {
      append(relation, subject, predicate, object);
    }
    return isNew;
  }

  private void append(Relation relation, int subject, int predicate, int object) {
    relation.rows.add(size());
    triples.add(subject, predicate, object);
  }

  /** The triple's row, or NONE. */
  int find(int subject, int predicate, int object) {
    Relation relation = relation(predicate);
    return relation == null ? Dictionary.NONE : relation.rowOf(subject, object);
  }

  @Nullable Relation relation(int predicate) {
    return predicate < relations.length ? relations[predicate] : null;
  }

  int relationCount() {
    return relationCount;
  }

  int size() {
    return triples.size();
  }

  int subject(int row) {
    return triples.get(row, Rows.SUBJECT);
  }

  int predicate(int row) {
    return triples.get(row, Rows.PREDICATE);
  }

  int object(int row) {
    return triples.get(row, Rows.OBJECT);
  }

  Index bySubject() {
    return bySubject;
  }

  Index byObject() {
    return byObject;
  }

  private Relation newRelation(int predicate) {
    budget.spend(BYTES_PER_RELATION);
    if (predicate >= relations.length) {
      relations = Arrays.copyOf(relations, predicate + predicate / 2 + 1);
    }
    Relation relation = new Relation();
    relations[predicate] = relation;
    relationCount++;
    return relation;
  }

  private static long pair(int subject, int object) {
    return (long) subject << 32 | object;
  }
}
