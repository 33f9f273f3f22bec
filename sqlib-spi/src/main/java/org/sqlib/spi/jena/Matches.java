package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;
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

  /** The graph, if it is worth running ahead in. */
  private final @Nullable IndexedGraph aheadIn;

  private int[] numbersAhead = {};
  private int found;
  private int taken;
  private int depth;

  Matches(Block block, Binding input, ExecutionContext execution, boolean inExists) {
    Steps order = block.stepsFor(input, execution);
    IndexedGraph graph =
        execution.getActiveGraph() instanceof IndexedGraph indexed ? indexed : null;
    this.execution = execution;
    this.frame = new Frame(input, order, graph);
    this.cursors = new Cursor[order.steps().length];
    boolean cheap = !inExists;
    for (int i = 0; i < cursors.length; i++) {
      Step step = order.steps()[i];
      cursors[i] =
          graph != null && step.pattern().isTriple()
              ? new Cursor.OverNumbers(step, frame, graph)
              : new Cursor.OverTerms(step, frame, execution, inExists);
      cheap &= step.pattern().isTriple() && step.conditions().isEmpty();
    }
    this.aheadIn = cheap ? graph : null;
    cursors[0].open();
  }

  @Override
  public boolean hasNext() {
    if (taken == found && depth >= 0) {
      findMore();
    }
    return taken < found;
  }

  private void findMore() {
    found = 0;
    taken = 0;
    int movesLeft = aheadIn == null ? 0 : MOVES_AHEAD;
    while (depth >= 0 && (found == 0 || movesLeft-- > 0)) {
      if (found == 0) {
        SandboxedExecutor.checkCancelled(execution);
      }
      Cursor cursor = cursors[depth];
      if (!cursor.next()) {
        depth--;
      } else if (cursor.bind() && meetsConditions(cursor.step)) {
        if (depth < cursors.length - 1) {
          cursors[++depth].open();
        } else {
          keepMatch();
        }
      }
    }
    if (aheadIn != null && found > 1) {
      aheadIn.prefetch(numbersAhead, found * frame.width());
    }
  }

  private void keepMatch() {
    if (aheadIn != null) {
      int offset = found * frame.width();
      if (offset == numbersAhead.length) {
        numbersAhead = Arrays.copyOf(numbersAhead, Math.max(frame.width(), 4 * offset));
      }
      frame.saveNumbers(numbersAhead, offset);
    }
    found++;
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
    int offset = taken++ * frame.width();
    return aheadIn == null ? frame.row() : frame.row(numbersAhead, offset);
  }
}
