package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.query.Query;
import org.apache.jena.query.SortCondition;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingComparator;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;

/** ORDER BY in Jena's order, but interruptible, and computing each row's keys only once. */
final class Sorting extends AllAtOnce {
  private record Keyed(Binding row, @Nullable NodeValue[] keys) {}

  private final int count;
  private final List<SortCondition> conditions;

  private Sorting(
      int count, QueryIterator input, List<SortCondition> conditions, ExecutionContext execution) {
    super(input, execution);
    this.count = count;
    this.conditions = conditions;
  }

  static QueryIterator first(
      int count, QueryIterator input, List<SortCondition> conditions, ExecutionContext execution) {
    return new Sorting(count, input, conditions, execution);
  }

  @Override
  Iterator<Binding> compute(Iterator<Binding> input) {
    List<Keyed> rows = new ArrayList<>();
    Keyed worstKept = null;
    while (count > 0 && input.hasNext()) {
      Keyed row = keyed(input.next());
      if (worstKept == null || compare(row, worstKept) < 0) {
        rows.add(row);
        if (rows.size() >= 2L * count) {
          keepBest(rows);
          worstKept = rows.get(count - 1);
        }
      }
    }
    keepBest(rows);
    return Iter.map(rows.iterator(), Keyed::row);
  }

  private void keepBest(List<Keyed> rows) {
    rows.sort(this::compare);
    rows.subList(Math.min(count, rows.size()), rows.size()).clear();
  }

  private Keyed keyed(Binding row) {
    @Nullable NodeValue[] keys = new NodeValue[conditions.size()];
    for (int i = 0; i < keys.length; i++) {
      try {
        keys[i] = conditions.get(i).getExpression().eval(row, getExecContext());
      } catch (ExprEvalException noValue) {
        keys[i] = null;
      }
    }
    return new Keyed(row, keys);
  }

  private int compare(Keyed left, Keyed right) {
    SandboxedExecutor.checkCancelled(getExecContext());
    for (int i = 0; i < left.keys.length; i++) {
      int order = BindingComparator.compareNodesRaw(left.keys[i], right.keys[i]);
      if (order != 0) {
        return conditions.get(i).getDirection() == Query.ORDER_DESCENDING ? -order : order;
      }
    }
    // Ties fall the same way on every run, so that pages never overlap.
    return BindingComparator.compareBindingsSyntactic(left.row, right.row);
  }
}
