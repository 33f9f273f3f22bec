package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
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
  private final boolean inExists;
  private final @Nullable Node[] values;
  private final Iterator<?>[] open;
  private int depth;
  private @Nullable Binding next;

  Matches(Block block, Binding input, ExecutionContext execution, boolean inExists) {
    this.input = input;
    this.order = block.stepsFor(input, execution);
    this.execution = execution;
    this.inExists = inExists;
    this.values = new Node[order.variables().length];
    this.open = new Iterator<?>[order.steps().length];
    for (int i = 0; i < order.given(); i++) {
      values[i] = input.get(order.variables()[i]);
    }
    open[0] = find(order.steps()[0]);
  }

  private Iterator<Triple> find(Step step) {
    Pattern pattern = step.pattern();
    return pattern.find(
        step.term(step.subject(), pattern.subject(), values),
        step.term(step.predicate(), pattern.predicate(), values),
        step.term(step.object(), pattern.object(), values),
        execution,
        inExists);
  }

  @Override
  public boolean hasNext() {
    while (next == null && depth >= 0) {
      SandboxedExecutor.checkCancelled(execution);
      Step step = order.steps()[depth];
      if (!open[depth].hasNext()) {
        depth--;
      } else if (step.bind((Triple) open[depth].next(), values) && meetsConditions(step)) {
        if (depth == open.length - 1) {
          next = new Row(input, order, values.clone(), values.length);
        } else {
          depth++;
          open[depth] = find(order.steps()[depth]);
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
