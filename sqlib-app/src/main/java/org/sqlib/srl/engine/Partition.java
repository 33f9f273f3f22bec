package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.nodevalue.XSDFuncOp;
import org.jspecify.annotations.Nullable;
import org.sqlib.srl.syntax.Aggregate;

/** The running aggregates over the solutions that share a GROUP's keys. */
final class Partition {
  private static final int BYTES_PER_PARTITION = 300;
  private static final int BYTES_PER_ACCUMULATOR = 80;
  private static final int BYTES_PER_SET_ENTRY = 16;

  /**
   * One aggregate.
   *
   * @param argument a slot, or NONE for {@code *}
   */
  record Column(int target, Aggregate.Kind kind, boolean distinct, int argument) {}

  private final Workspace workspace;
  private final List<Accumulator> accumulators;
  private @Nullable IntLinkedOpenHashSet premises;
  private int shared = Dictionary.NONE;

  Partition(List<Column> columns, Workspace workspace) {
    this.workspace = workspace;
    workspace.budget().spend(BYTES_PER_PARTITION + (long) BYTES_PER_ACCUMULATOR * columns.size());
    accumulators = columns.stream().map(column -> new Accumulator(column)).toList();
  }

  void add(int[] slots, int[] premiseSlots) {
    for (Accumulator accumulator : accumulators) {
      accumulator.add(slots);
    }
    for (int slot : premiseSlots) {
      premises = premises == null ? new IntLinkedOpenHashSet(2) : premises;
      remember(premises, slots[slot]);
    }
  }

  /** Hands the rows behind the partition to the trace, once for all that is derived from it. */
  int sharePremises() {
    Provenance provenance = workspace.provenance();
    if (provenance != null && premises != null) {
      shared = provenance.share(new IntArrayList(premises));
      premises = null;
    }
    return shared;
  }

  /** False if any aggregate is an error, which drops the partition. */
  boolean writeAggregates(int[] slots) {
    for (Accumulator accumulator : accumulators) {
      NodeValue result = accumulator.result();
      if (result == null) {
        return false;
      }
      slots[accumulator.column.target()] = workspace.terms().intern(result.asNode());
    }
    return true;
  }

  private boolean remember(IntSet set, int member) {
    boolean isNew = set.add(member);
    workspace.budget().spend(isNew ? BYTES_PER_SET_ENTRY : 0);
    return isNew;
  }

  private final class Accumulator {
    private final Column column;
    private final @Nullable IntSet counted;
    private long count;

    /** The sum, which is null after an error, or the least or greatest value so far. */
    private @Nullable NodeValue value;

    Accumulator(Column column) {
      this.column = column;
      // A block never yields one solution twice, so COUNT(DISTINCT *) has nothing to remember.
      counted =
          column.distinct() && column.argument() != Dictionary.NONE ? new IntOpenHashSet(2) : null;
      value = column.kind() == Aggregate.Kind.SUM ? NodeValue.nvZERO : null;
    }

    void add(int[] slots) {
      if (column.kind() == Aggregate.Kind.COUNT) {
        count += counted == null || remember(counted, slots[column.argument()]) ? 1 : 0;
        return;
      }
      NodeValue next = workspace.terms().value(slots[column.argument()]);
      if (column.kind() == Aggregate.Kind.SUM) {
        value = value != null && next.isNumber() ? XSDFuncOp.numAdd(value, next) : null;
      } else if (value == null) {
        value = next;
      } else {
        int order = NodeValue.compareAlways(next, value);
        value = (column.kind() == Aggregate.Kind.MIN ? order < 0 : order > 0) ? next : value;
      }
    }

    @Nullable NodeValue result() {
      return column.kind() == Aggregate.Kind.COUNT ? NodeValue.makeInteger(count) : value;
    }
  }
}
