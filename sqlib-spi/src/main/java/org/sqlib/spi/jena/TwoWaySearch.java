package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/**
 * Gives two known ends once for each way that a path joins them. Up a hierarchy is short and down
 * it is long, so a long search takes turns with one from the other end. Each would find every way,
 * so the one that is ahead counts, and the first to finish ends both.
 */
final class TwoWaySearch implements Iterator<Triple> {
  private static final int NODES_IN_A_TURN = 64;

  private final Triple ends;
  private final Iterator<Node> forward;
  private final Supplier<Iterator<Node>> startBackward;
  private final boolean onceAtMost;
  private @Nullable Iterator<Node> backward;
  private long steps;
  private long foundForward;
  private long foundBackward;
  private long given;
  private boolean finished;

  TwoWaySearch(
      Triple ends, Iterator<Node> forward, Supplier<Iterator<Node>> backward, boolean onceAtMost) {
    this.ends = ends;
    this.forward = forward;
    this.startBackward = backward;
    this.onceAtMost = onceAtMost;
  }

  @Override
  public boolean hasNext() {
    while (given == Math.max(foundForward, foundBackward)) {
      if (finished || (onceAtMost && given > 0)) {
        return false;
      }
      if (steps++ / NODES_IN_A_TURN % 2 == 0) {
        foundForward += step(forward, ends.getObject());
      } else {
        backward = backward == null ? startBackward.get() : backward;
        foundBackward += step(backward, ends.getSubject());
      }
    }
    return true;
  }

  private int step(Iterator<Node> reached, Node goal) {
    finished = !reached.hasNext();
    return !finished && goal.equals(reached.next()) ? 1 : 0;
  }

  @Override
  public Triple next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    given++;
    return ends;
  }
}
