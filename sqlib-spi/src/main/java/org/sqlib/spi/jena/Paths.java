package org.sqlib.spi.jena;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Inverse;
import org.apache.jena.sparql.path.P_NegPropSet;
import org.apache.jena.sparql.path.P_OneOrMore1;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Seq;
import org.apache.jena.sparql.path.P_ZeroOrMore1;
import org.apache.jena.sparql.path.P_ZeroOrOne;
import org.apache.jena.sparql.path.Path;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Follows property paths. Jena's evaluator cannot be cancelled, holds every result before giving
 * the first, and runs out of stack on a chain of a few thousand links.
 */
final class Paths {
  private final ExecutionContext execution;
  private final Graph graph;

  Paths(ExecutionContext execution) {
    this.execution = execution;
    this.graph = execution.getActiveGraph();
  }

  /**
   * The ends of the path, as subjects and objects.
   *
   * @param graphNodesOnly whether a path of no steps needs its node to be in the graph, as it does
   *     between two variables
   */
  Iterator<Triple> find(Node start, Path path, Node end, boolean graphNodesOnly) {
    if (!start.isConcrete() && !end.isConcrete()) {
      return Iter.flatMap(Iter.distinct(starts(path, true)), node -> find(node, path, end, false));
    }
    Node known = start.isConcrete() ? start : end;
    if (graphNodesOnly
        && !graph.contains(known, Node.ANY, Node.ANY)
        && !graph.contains(Node.ANY, Node.ANY, known)) {
      return Iter.nullIterator();
    }
    if (!start.isConcrete()) {
      return Iter.map(follow(end, path, false), node -> Triple.create(node, Node.ANY, end));
    }
    if (!end.isConcrete()) {
      return Iter.map(follow(start, path, true), node -> Triple.create(start, Node.ANY, node));
    }
    Triple both = Triple.create(start, Node.ANY, end);
    return new TwoWaySearch(
        both, follow(start, path, true), () -> follow(end, path, false), reachesNodesOnce(path));
  }

  private static boolean reachesNodesOnce(Path path) {
    return path instanceof P_Inverse inverse
        ? reachesNodesOnce(inverse.getSubPath())
        : path instanceof P_ZeroOrMore1 || path instanceof P_OneOrMore1;
  }

  /** At least every node that the path can leave from. */
  private Iterator<Node> starts(Path path, boolean forward) {
    if (path instanceof P_Path0 link) {
      return Iter.map(
          triples(Node.ANY, link.getNode(), Node.ANY),
          forward == link.isForward() ? Triple::getSubject : Triple::getObject);
    }
    if (path instanceof P_Inverse inverse) {
      return starts(inverse.getSubPath(), !forward);
    }
    if (path instanceof P_OneOrMore1 repeated) {
      return starts(repeated.getSubPath(), forward);
    }
    if (path instanceof P_Seq sequence) {
      return starts(forward ? sequence.getLeft() : sequence.getRight(), forward);
    }
    if (path instanceof P_Alt either) {
      return Iter.concat(starts(either.getLeft(), forward), starts(either.getRight(), forward));
    }
    return Iter.flatMap(
        triples(Node.ANY, Node.ANY, Node.ANY),
        triple -> List.of(triple.getSubject(), triple.getObject()).iterator());
  }

  private Iterator<Node> follow(Node node, Path path, boolean forward) {
    if (path instanceof P_Path0 link) {
      return step(node, link.getNode(), List.of(), forward == link.isForward());
    }
    if (path instanceof P_Inverse inverse) {
      return follow(node, inverse.getSubPath(), !forward);
    }
    if (path instanceof P_Seq sequence) {
      Path first = forward ? sequence.getLeft() : sequence.getRight();
      Path second = forward ? sequence.getRight() : sequence.getLeft();
      return Iter.flatMap(follow(node, first, forward), next -> follow(next, second, forward));
    }
    if (path instanceof P_Alt either) {
      return Iter.flatMap(
          List.of(either.getLeft(), either.getRight()).iterator(),
          choice -> follow(node, choice, forward));
    }
    if (path instanceof P_NegPropSet negated) {
      return Iter.concat(
          except(node, negated.getFwdNodes(), forward),
          except(node, negated.getBwdNodes(), !forward));
    }
    if (path instanceof P_ZeroOrOne optional) {
      return Iter.distinct(
          Iter.concat(Iter.of(node), follow(node, optional.getSubPath(), forward)));
    }
    if (path instanceof P_ZeroOrMore1 repeated) {
      return closure(Iter.of(node), repeated.getSubPath(), forward);
    }
    if (path instanceof P_OneOrMore1 repeated) {
      return closure(follow(node, repeated.getSubPath(), forward), repeated.getSubPath(), forward);
    }
    throw new SqlibException(
        ErrorCode.UNSUPPORTED, "The path " + path + " is not standard SPARQL.");
  }

  private Iterator<Node> except(Node node, List<Node> excluded, boolean forward) {
    return excluded.isEmpty() ? Iter.nullIterator() : step(node, Node.ANY, excluded, forward);
  }

  private Iterator<Node> step(Node node, Node predicate, List<Node> excluded, boolean forward) {
    return (forward ? triples(node, predicate, Node.ANY) : triples(Node.ANY, predicate, node))
        .filter(triple -> !excluded.contains(triple.getPredicate()))
        .map(forward ? Triple::getObject : Triple::getSubject);
  }

  private Iter<Triple> triples(Node subject, Node predicate, Node object) {
    SandboxedExecutor.checkCancelled(execution);
    return Iter.iter(graph.find(subject, predicate, object));
  }

  /** Breadth first, each node once. */
  private Iterator<Node> closure(Iterator<Node> seeds, Path path, boolean forward) {
    Set<Node> seen = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>();
    Iter.filter(seeds, seen::add).forEachRemaining(pending::add);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return !pending.isEmpty();
      }

      @Override
      public Node next() {
        Node node = pending.remove();
        Iter.filter(follow(node, path, forward), seen::add).forEachRemaining(pending::add);
        return node;
      }
    };
  }
}
