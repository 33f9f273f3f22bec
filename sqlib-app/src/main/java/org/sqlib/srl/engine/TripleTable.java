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
  /** Three columns, the row number under its predicate and a hash entry, with room to grow. */
  private static final int BYTES_PER_ROW = 48;

  private static final int BYTES_PER_RELATION = 600;

  private final Budget budget;
  private final IntArrayList subjects = new IntArrayList();
  private final IntArrayList predicates = new IntArrayList();
  private final IntArrayList objects = new IntArrayList();
  private final Index bySubject;
  private final Index byObject;
  private @Nullable Relation[] relations = new Relation[64];
  private int relationCount;

  /** The rows of one predicate. */
  final class Relation {
    final IntArrayList rows = new IntArrayList();
    final Index bySubject = new Index(rows, subjects, objects, budget);
    final Index byObject = new Index(rows, objects, subjects, budget);
    private final Long2IntOpenHashMap rowByPair = new Long2IntOpenHashMap();

    private Relation() {
      rowByPair.defaultReturnValue(Dictionary.NONE);
    }
  }

  TripleTable(Budget budget) {
    this.budget = budget;
    bySubject = new Index(null, subjects, objects, budget);
    byObject = new Index(null, objects, subjects, budget);
  }

  /** Whether the triple is new. */
  boolean add(int subject, int predicate, int object) {
    Relation relation = relation(predicate);
    if (relation == null) {
      relation = newRelation(predicate);
    }
    int row = size();
    if (relation.rowByPair.putIfAbsent(pair(subject, object), row) != Dictionary.NONE) {
      return false;
    }
    budget.spend(BYTES_PER_ROW);
    relation.rows.add(row);
    subjects.add(subject);
    predicates.add(predicate);
    objects.add(object);
    return true;
  }

  /** The triple's row, or NONE. */
  int find(int subject, int predicate, int object) {
    Relation relation = relation(predicate);
    return relation == null ? Dictionary.NONE : relation.rowByPair.get(pair(subject, object));
  }

  @Nullable Relation relation(int predicate) {
    return predicate < relations.length ? relations[predicate] : null;
  }

  int relationCount() {
    return relationCount;
  }

  int size() {
    return subjects.size();
  }

  int subject(int row) {
    return subjects.getInt(row);
  }

  int predicate(int row) {
    return predicates.getInt(row);
  }

  int object(int row) {
    return objects.getInt(row);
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
