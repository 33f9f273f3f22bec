package org.sqlib.spi.jena;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.util.Symbol;

/** What one run computes once, however many rows ask for it. */
final class RunMemo {
  static final Symbol KEY = Symbol.create("urn:sqlib:memo");

  private final Map<Node, Graph> graphs = new HashMap<>();
  private final IdentityHashMap<Graph, IdentityHashMap<Op, RowIndex>> indexes =
      new IdentityHashMap<>(2);

  static RunMemo of(ExecutionContext execution) {
    RunMemo memo = execution.getContext().get(KEY);
    if (memo == null) {
      memo = new RunMemo();
      execution.getContext().set(KEY, memo);
    }
    return memo;
  }

  /** The same object for the same name, which a dataset does not promise. */
  Graph graph(Node name, DatasetGraph dataset) {
    return graphs.computeIfAbsent(name, dataset::getGraph);
  }

  RowIndex index(Op op, Graph graph, Supplier<Iterator<Binding>> rows) {
    IdentityHashMap<Op, RowIndex> byOp =
        indexes.computeIfAbsent(graph, g -> new IdentityHashMap<>(2));
    RowIndex index = byOp.get(op);
    if (index == null) {
      index = new RowIndex(rows.get());
      byOp.put(op, index);
    }
    return index;
  }
}
