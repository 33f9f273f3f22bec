package org.sqlib.spi.jena;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.jena.Steps.Step;

/**
 * Tries the matches of one step, putting each in a row that all the steps share. Beside each value
 * of the row is its number in an {@link IndexedGraph}, where that is known.
 */
abstract class Cursor {
  static final int UNKNOWN = -1;

  final Step step;
  final @Nullable Node[] values;
  final int[] numbers;

  /** A variable at or past this position has no value from the current match yet. */
  int unbound;

  private Cursor(Step step, @Nullable Node[] values, int[] numbers) {
    this.step = step;
    this.values = values;
    this.numbers = numbers;
  }

  static Cursor of(
      Step step,
      @Nullable Node[] values,
      int[] numbers,
      ExecutionContext execution,
      boolean inExists) {
    return execution.getActiveGraph() instanceof IndexedGraph graph && step.pattern().isTriple()
        ? new OverNumbers(step, values, numbers, graph)
        : new OverTerms(step, values, numbers, execution, inExists);
  }

  /** Starts again, from the values that the earlier steps have bound. */
  abstract void open();

  abstract boolean next();

  /** Binds the current match. False if a variable that is written twice would get two values. */
  abstract boolean bind();

  private static final class OverTerms extends Cursor {
    private final ExecutionContext execution;
    private final boolean inExists;
    private Iterator<Triple> matches = Collections.emptyIterator();

    OverTerms(
        Step step,
        @Nullable Node[] values,
        int[] numbers,
        ExecutionContext execution,
        boolean inExists) {
      super(step, values, numbers);
      this.execution = execution;
      this.inExists = inExists;
    }

    @Override
    void open() {
      Pattern pattern = step.pattern();
      matches =
          pattern.find(
              wanted(step.subject(), pattern.subject()),
              wanted(step.predicate(), pattern.predicate()),
              wanted(step.object(), pattern.object()),
              execution,
              inExists);
    }

    private Node wanted(int position, Node written) {
      if (position < 0) {
        return written;
      }
      return position < step.boundBefore() ? Objects.requireNonNull(values[position]) : Node.ANY;
    }

    @Override
    boolean next() {
      return matches.hasNext();
    }

    @Override
    boolean bind() {
      Triple match = matches.next();
      unbound = step.boundBefore();
      return bind(step.subject(), match.getSubject())
          && bind(step.predicate(), match.getPredicate())
          && bind(step.object(), match.getObject());
    }

    private boolean bind(int position, Node value) {
      if (position < unbound) {
        return position < step.boundBefore() || value.equals(values[position]);
      }
      values[position] = value;
      numbers[position] = UNKNOWN;
      unbound++;
      return true;
    }
  }

  private static final class OverNumbers extends Cursor {
    private final IndexedGraph graph;
    private final Scan scan;
    private final Steps.Constants constants;

    OverNumbers(Step step, @Nullable Node[] values, int[] numbers, IndexedGraph graph) {
      super(step, values, numbers);
      this.graph = graph;
      this.scan = graph.scan();
      this.constants = step.constantsIn(graph);
    }

    @Override
    void open() {
      scan.seek(
          wanted(step.subject(), constants.subject()),
          wanted(step.predicate(), constants.predicate()),
          wanted(step.object(), constants.object()));
    }

    private int wanted(int position, int constant) {
      if (position < 0) {
        return constant;
      }
      if (position >= step.boundBefore()) {
        return Scan.ANY;
      }
      if (numbers[position] == UNKNOWN) {
        numbers[position] = graph.number(Objects.requireNonNull(values[position]));
      }
      return numbers[position];
    }

    @Override
    boolean next() {
      return scan.next();
    }

    @Override
    boolean bind() {
      unbound = step.boundBefore();
      return bind(step.subject(), scan.subject())
          && bind(step.predicate(), scan.predicate())
          && bind(step.object(), scan.object());
    }

    private boolean bind(int position, int number) {
      if (position < unbound) {
        return position < step.boundBefore() || number == numbers[position];
      }
      values[position] = graph.term(number);
      numbers[position] = number;
      unbound++;
      return true;
    }
  }
}
