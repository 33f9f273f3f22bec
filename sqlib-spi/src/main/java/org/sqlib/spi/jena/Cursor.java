package org.sqlib.spi.jena;

import java.util.Collections;
import java.util.Iterator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.sqlib.spi.jena.Steps.Step;

/** Tries the matches of one step, putting each in the frame that all the steps share. */
abstract class Cursor {
  final Step step;
  final Frame frame;

  /** A variable at or past this position has no value from the current match yet. */
  int unbound;

  private Cursor(Step step, Frame frame) {
    this.step = step;
    this.frame = frame;
  }

  /** Starts again, from the values that the earlier steps have bound. */
  abstract void open();

  /** Whether there is another match, which must then be bound. */
  abstract boolean next();

  /** False if a variable that is written twice would get two values. */
  abstract boolean bind();

  /** For any pattern on any graph. */
  static final class OverTerms extends Cursor {
    private final ExecutionContext execution;
    private final boolean substituted;
    private Iterator<Triple> matches = Collections.emptyIterator();

    OverTerms(Step step, Frame frame, ExecutionContext execution, boolean inExists) {
      super(step, frame);
      this.execution = execution;
      this.substituted =
          inExists && (frame.isGiven(step.subject()) || frame.isGiven(step.object()));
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
              substituted);
    }

    private Node wanted(int position, Node written) {
      if (position < 0) {
        return written;
      }
      return position < step.boundBefore() ? frame.term(position) : Node.ANY;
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
        return position < step.boundBefore() || value.equals(frame.term(position));
      }
      frame.set(unbound++, value);
      return true;
    }
  }

  /** For a triple pattern on an indexed graph. */
  static final class OverNumbers extends Cursor {
    private final Scan scan;
    private final Steps.Constants constants;

    OverNumbers(Step step, Frame frame, IndexedGraph graph) {
      super(step, frame);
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
      return position < step.boundBefore() ? frame.number(position) : Scan.ANY;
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
        return position < step.boundBefore() || number == frame.number(position);
      }
      frame.set(unbound++, number);
      return true;
    }
  }
}
