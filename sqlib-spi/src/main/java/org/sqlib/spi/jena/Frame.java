package org.sqlib.spi.jena;

import static java.util.Objects.requireNonNull;

import org.apache.jena.graph.Node;
import org.apache.jena.sparql.engine.binding.Binding;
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
      set(position, input.get(order.variables()[position]));
    }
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

  /** The input with the values at the positions before {@code end}. */
  Binding upTo(int end) {
    @Nullable Node[] added = new Node[width()];
    for (int position = order.given(); position < end; position++) {
      added[position - order.given()] = term(position);
    }
    return new Row(input, order.added(), added);
  }

  Binding row() {
    return upTo(order.size());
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
}
