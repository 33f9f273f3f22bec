package org.sqlib.spi.jena;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Iterator;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBase;
import org.jspecify.annotations.Nullable;

/**
 * The values that a block's steps have bound so far, by position. A value is held as a term, as its
 * number in an {@link IndexedGraph}, or both; the other is found when it is wanted.
 */
final class Frame {
  private static final int UNKNOWN = -1;

  private final Binding input;
  private final Steps order;
  private final @Nullable IndexedGraph graph;
  private final @Nullable Node[] terms;
  private final int[] numbers;

  Frame(Binding input, Steps order, @Nullable IndexedGraph graph) {
    this.input = input;
    this.order = order;
    this.graph = graph;
    terms = new Node[order.size()];
    numbers = new int[order.size()];
    for (int position = 0; position < order.given(); position++) {
      take(position, order.variables()[position]);
    }
  }

  /** An EXISTS takes over the number from the frame around it, and never looks at the term. */
  private void take(int position, Var variable) {
    if (input instanceof SoFar outer && graph != null && graph.equals(outer.frame().graph)) {
      int there = outer.position(variable);
      if (there >= 0) {
        terms[position] = outer.frame().terms[there];
        numbers[position] = outer.frame().numbers[there];
        return;
      }
    }
    set(position, input.get(variable));
  }

  void set(int position, Node term) {
    terms[position] = term;
    numbers[position] = UNKNOWN;
  }

  void set(int position, int number) {
    terms[position] = null;
    numbers[position] = number;
  }

  boolean isGiven(int position) {
    return position < order.given();
  }

  Node term(int position) {
    Node term = terms[position];
    if (term == null) {
      term = requireNonNull(graph).term(numbers[position]);
      terms[position] = term;
    }
    return term;
  }

  int number(int position) {
    if (numbers[position] == UNKNOWN) {
      numbers[position] = requireNonNull(graph).number(term(position));
    }
    return numbers[position];
  }

  /** The input with the values at the positions before {@code end}, until one of them changes. */
  Binding upTo(int end) {
    return new SoFar(end - order.given());
  }

  Binding row() {
    return row(input, width());
  }

  private Binding row(Binding parent, int count) {
    @Nullable Node[] added = new Node[width()];
    for (int i = 0; i < count; i++) {
      added[i] = term(order.given() + i);
    }
    return new Row(parent, order.added(), added);
  }

  /** How many values the steps add. */
  int width() {
    return order.added().length;
  }

  void saveNumbers(int[] saved, int offset) {
    System.arraycopy(numbers, order.given(), saved, offset, width());
  }

  /** The input with values that {@link #saveNumbers} saved. */
  Binding row(int[] saved, int offset) {
    @Nullable Node[] added = new Node[width()];
    for (int i = 0; i < added.length; i++) {
      added[i] = requireNonNull(graph).term(saved[offset + i]);
    }
    return new Row(input, order.added(), added);
  }

  /** Fetches only the terms that a condition reads. */
  private final class SoFar extends BindingBase {
    private final int count;

    SoFar(int count) {
      super(input);
      this.count = count;
    }

    Frame frame() {
      return Frame.this;
    }

    int position(Var variable) {
      int added = Row.position(variable, order.added(), count);
      return added < 0 ? -1 : order.given() + added;
    }

    @Override
    protected @Nullable Node get1(Var variable) {
      int position = position(variable);
      return position < 0 ? null : term(position);
    }

    @Override
    protected boolean contains1(Var variable) {
      return position(variable) >= 0;
    }

    @Override
    protected Iterator<Var> vars1() {
      return Arrays.asList(order.added()).subList(0, count).iterator();
    }

    @Override
    protected int size1() {
      return count;
    }

    @Override
    protected boolean isEmpty1() {
      return count == 0;
    }

    @Override
    protected Binding detachWithOriginalParent() {
      return row(input, count);
    }

    @Override
    protected Binding detachWithNewParent(Binding newParent) {
      return row(newParent, count);
    }
  }
}
