package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.sqlib.spi.jena.Steps.Step;

/**
 * The ways to extend one row through a block, found by backtracking over the graph's indexes. Where
 * a move is cheap it runs a little ahead, since the terms of many rows come from memory in the time
 * that those of one row take.
 */
final class Matches implements Iterator<Binding> {
  private static final int MOVES_AHEAD = 128;

  private final ExecutionContext execution;
  private final Frame frame;
  private final Cursor[] cursors;
  private final int movesAhead;
  private final List<Frame> found = new ArrayList<>();
  private int taken;
  private int depth;

  Matches(Block block, Binding input, ExecutionContext execution, boolean inExists) {
    Steps order = block.stepsFor(input, execution);
    IndexedGraph graph =
        execution.getActiveGraph() instanceof IndexedGraph indexed ? indexed : null;
    this.execution = execution;
    this.frame = new Frame(input, order, graph);
    this.cursors = new Cursor[order.steps().length];
    boolean cheap = graph != null && !inExists;
    for (int i = 0; i < cursors.length; i++) {
      Step step = order.steps()[i];
      cursors[i] =
          graph != null && step.pattern().isTriple()
              ? new Cursor.OverNumbers(step, frame, graph)
              : new Cursor.OverTerms(step, frame, execution, inExists);
      cheap &= step.pattern().isTriple() && step.conditions().isEmpty();
    }
    this.movesAhead = cheap ? MOVES_AHEAD : 0;
    cursors[0].open();
  }

  @Override
  public boolean hasNext() {
    if (taken == found.size() && depth >= 0) {
      findMore();
    }
    return taken < found.size();
  }

  private void findMore() {
    found.clear();
    taken = 0;
    int movesLeft = movesAhead;
    while (depth >= 0 && (found.isEmpty() || movesLeft-- > 0)) {
      SandboxedExecutor.checkCancelled(execution);
      Cursor cursor = cursors[depth];
      if (!cursor.next()) {
        depth--;
      } else if (cursor.bind() && meetsConditions(cursor.step)) {
        if (depth == cursors.length - 1) {
          found.add(frame.copy());
        } else {
          cursors[++depth].open();
        }
      }
    }
    found.forEach(Frame::findTerms);
  }

  private boolean meetsConditions(Step step) {
    return step.conditions().isEmpty()
        || SandboxedExecutor.satisfies(frame.upTo(step.boundAfter()), step.conditions(), execution);
  }

  @Override
  public Binding next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return found.get(taken++);
  }
}
