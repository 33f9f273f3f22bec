package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBase;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.jena.Steps.Step;

/** The ways to extend one row through a block, found by backtracking over the graph's indexes. */
final class Matches implements Iterator<Binding> {
  private final Binding input;
  private final Steps order;
  private final ExecutionContext execution;
  private final @Nullable Node[] values;
  private final Cursor[] cursors;
  private int depth;
  private @Nullable Binding next;

  Matches(Block block, Binding input, ExecutionContext execution, boolean inExists) {
    this.input = input;
    this.order = block.stepsFor(input, execution);
    this.execution = execution;
    this.values = new Node[order.variables().length];
    int[] numbers = new int[values.length];
    for (int i = 0; i < order.given(); i++) {
      values[i] = input.get(order.variables()[i]);
      numbers[i] = Cursor.UNKNOWN;
    }
    this.cursors = new Cursor[order.steps().length];
    for (int i = 0; i < cursors.length; i++) {
      cursors[i] = Cursor.of(order.steps()[i], values, numbers, execution, inExists);
    }
    cursors[0].open();
  }

  @Override
  public boolean hasNext() {
    while (next == null && depth >= 0) {
      SandboxedExecutor.checkCancelled(execution);
      Cursor cursor = cursors[depth];
      if (!cursor.next()) {
        depth--;
      } else if (cursor.bind() && meetsConditions(cursor.step)) {
        if (depth == cursors.length - 1) {
          next = new Row(input, order, values.clone(), values.length);
        } else {
          cursors[++depth].open();
        }
      }
    }
    return next != null;
  }

  private boolean meetsConditions(Step step) {
    return step.conditions().isEmpty()
        || SandboxedExecutor.satisfies(
            new Row(input, order, values, step.boundAfter()), step.conditions(), execution);
  }

  @Override
  public Binding next() {
    Binding row = hasNext() ? next : null;
    if (row == null) {
      throw new NoSuchElementException();
    }
    next = null;
    return row;
  }

  private static final class Row extends BindingBase {
    private final Steps order;
    private final @Nullable Node[] values;
    private final int end;

    Row(Binding parent, Steps order, @Nullable Node[] values, int end) {
      super(parent);
      this.order = order;
      this.values = values;
      this.end = end;
    }

    @Override
    protected @Nullable Node get1(Var variable) {
      Var[] variables = order.variables();
      for (int i = 0; i < end; i++) {
        if (variables[i].getName().equals(variable.getName())) {
          return i < order.given() ? null : values[i];
        }
      }
      return null;
    }

    @Override
    protected boolean contains1(Var variable) {
      return get1(variable) != null;
    }

    @Override
    protected Iterator<Var> vars1() {
      return Arrays.asList(order.variables()).subList(order.given(), end).iterator();
    }

    @Override
    protected int size1() {
      return end - order.given();
    }

    @Override
    protected boolean isEmpty1() {
      return size1() == 0;
    }

    @Override
    protected Binding detachWithNewParent(Binding parent) {
      return new Row(parent, order, values, end);
    }
  }
}
