package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.core.VarExprList;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.aggregate.Accumulator;
import org.apache.jena.sparql.expr.aggregate.AggCountDistinct;
import org.apache.jena.sparql.expr.aggregate.Aggregator;
import org.apache.jena.sparql.function.FunctionEnv;
import org.jspecify.annotations.Nullable;

/** GROUP BY with Jena's aggregates, finding each row's group by its {@link RowKey}. */
final class Grouping extends AllAtOnce {
  private final VarExprList keys;
  private final List<Aggregator> aggregates;
  private final Var[] variables;

  Grouping(OpGroup group, QueryIterator input, ExecutionContext execution) {
    super(input, execution);
    keys = group.getGroupVars();
    aggregates =
        group.getAggregators().stream()
            .map(written -> BoundedGroupConcat.inPlaceOf(written.getAggregator()))
            .toList();
    variables =
        Stream.concat(
                keys.getVars().stream(),
                group.getAggregators().stream().map(ExprAggregator::getVar))
            .toArray(Var[]::new);
  }

  @Override
  Iterator<Binding> compute(Iterator<Binding> input) {
    ExecutionContext execution = getExecContext();
    Map<RowKey, Accumulator[]> groups = new LinkedHashMap<>();
    while (input.hasNext()) {
      Binding row = input.next();
      @Nullable Node[] key = new Node[keys.size()];
      for (int i = 0; i < key.length; i++) {
        key[i] = keys.get(variables[i], row, execution);
      }
      for (Accumulator accumulator : groups.computeIfAbsent(new RowKey(key), this::newGroup)) {
        accumulator.accumulate(row, execution);
      }
    }
    if (groups.isEmpty() && keys.isEmpty()) {
      var ofNothing = aggregates.stream().map(Aggregator::getValueEmpty).toArray(Node[]::new);
      return Iter.of(new Row(null, variables, ofNothing));
    }
    return Iter.map(groups.entrySet().iterator(), group -> row(group.getKey(), group.getValue()));
  }

  private Accumulator[] newGroup(RowKey key) {
    Accumulator[] accumulators = new Accumulator[aggregates.size()];
    Arrays.setAll(
        accumulators,
        i ->
            aggregates.get(i) instanceof AggCountDistinct
                ? new DistinctRowCount()
                : aggregates.get(i).createAccumulator());
    return accumulators;
  }

  private Binding row(RowKey key, Accumulator[] accumulators) {
    @Nullable Node[] terms = Arrays.copyOf(key.terms, variables.length);
    for (int i = 0; i < accumulators.length; i++) {
      NodeValue value = accumulators[i].getValue();
      terms[keys.size() + i] = value == null ? null : value.asNode();
    }
    return new Row(null, variables, terms);
  }

  /** {@code COUNT(DISTINCT *)}. */
  private static final class DistinctRowCount implements Accumulator {
    private final SeenRows rows = new SeenRows();

    @Override
    public void accumulate(Binding row, FunctionEnv environment) {
      rows.add(row);
    }

    @Override
    public NodeValue getValue() {
      return NodeValue.makeInteger(rows.size());
    }
  }
}
