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
 * An input row and the values that a block's steps have added, by position. A value is held as a
 * term, as its number in an {@link IndexedGraph}, or both; the other is found when it is wanted.
 */
final class Frame extends BindingBase {
  private static final int UNKNOWN = -1;

  private final Binding input;
  private final Steps order;
  private final @Nullable IndexedGraph graph;
  private final @Nullable Node[] terms;
  private final int[] numbers;
  private final int end;

  Frame(Binding input, Steps order, @Nullable IndexedGraph graph) {
    this(input, order, graph, new Node[order.size()], new int[order.size()], order.size());
    for (int position = 0; position < order.given(); position++) {
      set(position, input.get(order.variables()[position]));
    }
  }

  private Frame(
      Binding input,
      Steps order,
      @Nullable IndexedGraph graph,
      @Nullable Node[] terms,
      int[] numbers,
      int end) {
    super(input);
    this.input = input;
    this.order = order;
    this.graph = graph;
    this.terms = terms;
    this.numbers = numbers;
    this.end = end;
  }

  void set(int position, Node term) {
    terms[position] = term;
    numbers[position] = UNKNOWN;
  }

  void set(int position, int number) {
    terms[position] = null;
    numbers[position] = number;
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

  /** A view of the positions before {@code end}, which changes with this frame. */
  Binding upTo(int end) {
    return new Frame(input, order, graph, terms, numbers, end);
  }

  /** A row of its own with the present values. */
  Binding row() {
    Node[] row = new Node[end];
    for (int position = order.given(); position < end; position++) {
      row[position] = term(position);
    }
    return new Frame(input, order, graph, row, numbers, end);
  }

  /** How many values the steps add. */
  int width() {
    return end - order.given();
  }

  void saveNumbers(int[] saved, int offset) {
    System.arraycopy(numbers, order.given(), saved, offset, width());
  }

  /** A row of its own with values that {@link #saveNumbers} saved. */
  Binding row(int[] saved, int offset) {
    Node[] row = new Node[end];
    for (int position = order.given(); position < end; position++) {
      row[position] = requireNonNull(graph).term(saved[offset + position - order.given()]);
    }
    return new Frame(input, order, graph, row, numbers, end);
  }

  @Override
  protected @Nullable Node get1(Var variable) {
    Var[] variables = order.variables();
    for (int position = order.given(); position < end; position++) {
      if (variables[position].getName().equals(variable.getName())) {
        return term(position);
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
    return width();
  }

  @Override
  protected boolean isEmpty1() {
    return size1() == 0;
  }

  @Override
  protected Binding detachWithNewParent(Binding parent) {
    return new Frame(parent, order, graph, terms, numbers, end);
  }
}
