package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.table.TableN;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.sparql.engine.iterator.QueryIterPlainWrapper;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.PlannableQuery;
import org.sqlib.spi.jena.Arguments.Shape;

/**
 * Carries slots through the optimiser. Each goes in as a sample table of its shape, whose cells
 * still name their column after variables have been renamed, and comes out as a table that reads
 * the call's rows.
 */
final class Slots {
  private record Column(int slot, Var variable) {}

  private final List<Shape> shapes;
  private final Map<Node, Integer> slotsByMarker = new HashMap<>();
  private final Map<Node, Column> columnsBySample = new HashMap<>();

  Slots(List<Shape> shapes) {
    this.shapes = shapes;
    for (int slot = 0; slot < shapes.size(); slot++) {
      slotsByMarker.put(PlannableQuery.slotMarker(slot), slot);
    }
  }

  Op withSamples(Op template) {
    return Transformer.transform(
        new TransformCopy() {
          @Override
          public Op transform(OpTable op) {
            Integer slot = slotsByMarker.get(firstCell(op.getTable()));
            return slot == null ? op : sample(slot);
          }
        },
        template);
  }

  Op withArguments(Op optimised) {
    return Transformer.transform(
        new TransformCopy() {
          @Override
          public Op transform(OpTable op) {
            Table sample = op.getTable();
            Column first = columnsBySample.get(firstCell(sample));
            return first == null
                ? op
                : OpTable.create(new CallRows(first.slot, sample, names(sample)));
          }
        },
        optimised);
  }

  private Op sample(int slot) {
    Shape shape = shapes.get(slot);
    if (shape.always().isEmpty() && shape.sometimes().isEmpty()) {
      return OpTable.unit();
    }
    Binding sparse = sampleRow(slot, Binding.builder(), shape.always());
    TableN table = new TableN();
    table.addBinding(sampleRow(slot, Binding.builder(sparse), shape.sometimes()));
    table.addBinding(sparse);
    return OpTable.create(table);
  }

  private Binding sampleRow(int slot, BindingBuilder row, List<Var> variables) {
    for (Var variable : variables) {
      Node cell = NodeFactory.createBlankNode();
      columnsBySample.put(cell, new Column(slot, variable));
      row.add(variable, cell);
    }
    return row.build();
  }

  private Map<Var, Var> names(Table sample) {
    Map<Var, Var> inPlanByArgument = new LinkedHashMap<>();
    sample
        .rows()
        .next()
        .forEach(
            (inPlan, cell) -> {
              Column column = columnsBySample.get(cell);
              if (column != null) {
                inPlanByArgument.put(column.variable, inPlan);
              }
            });
    return inPlanByArgument;
  }

  private static @Nullable Node firstCell(Table table) {
    return table.isEmpty() || table.getVars().isEmpty()
        ? null
        : table.rows().next().get(table.getVars().get(0));
  }

  private static final class CallRows extends TableN {
    private final int slot;
    private final Map<Var, Var> names;
    private final boolean renamed;

    CallRows(int slot, Table sample, Map<Var, Var> names) {
      super(new ArrayList<>(sample.getVars()), Iter.toList(sample.rows()));
      this.slot = slot;
      this.names = names;
      this.renamed = names.entrySet().stream().anyMatch(e -> !e.getKey().equals(e.getValue()));
    }

    @Override
    public QueryIterator iterator(ExecutionContext execution) {
      var supplied = Arguments.of(execution.getContext()).slotRows().get(slot).rows();
      return QueryIterPlainWrapper.create(
          renamed ? Iter.map(supplied, this::rename) : supplied, execution);
    }

    private Binding rename(Binding row) {
      BindingBuilder result = Binding.builder();
      row.forEach((variable, value) -> result.add(names.get(variable), value));
      return result.build();
    }
  }
}
