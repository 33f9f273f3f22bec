package org.sqlib.execution;

import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.sqlib.operation.Answer;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.HeapGuard;

/** A run's result held whole, for a later step or a test to look at. */
public sealed interface Outcome {
  /** Rows of SELECT. */
  record Rows(List<Var> variables, List<Binding> rows) implements Outcome {}

  /** A graph; a plain triple is in {@link Quad#defaultGraphIRI}. */
  record Graph(Set<Quad> quads) implements Outcome {}

  /** The answer to ASK. */
  record Truth(boolean value) implements Outcome {}

  /** An update has run. */
  record Written() implements Outcome {}

  /** Reads and closes what a run returned. */
  static Outcome of(Object returned, int limit) {
    if (!(returned instanceof Answer answer)) {
      return new Written();
    }
    try (answer) {
      if (answer.result() instanceof QueryResult.Rows rows) {
        return new Rows(rows.variables(), drain(rows.rows(), new ArrayList<>(), limit));
      }
      if (answer.result() instanceof QueryResult.Quads quads) {
        Iterator<Quad> uniform = Iterators.transform(quads.quads(), Outcome::uniform);
        return new Graph(drain(uniform, new LinkedHashSet<>(), limit));
      }
      return new Truth(((QueryResult.Truth) answer.result()).value());
    }
  }

  /** Jena has three names for the default graph. */
  static Quad uniform(Quad quad) {
    return quad.isTriple() || quad.isDefaultGraph()
        ? Quad.create(Quad.defaultGraphIRI, quad.asTriple())
        : quad;
  }

  private static <T, C extends Collection<T>> C drain(Iterator<T> items, C into, int limit) {
    Iterator<T> watched = HeapGuard.watch(items);
    while (watched.hasNext()) {
      into.add(watched.next());
      requireAtMost(limit, into.size());
    }
    return into;
  }

  static void requireAtMost(int limit, int size) {
    if (size > limit) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "The result has more than " + limit + " rows or triples (limits.heldRows). Narrow it.");
    }
  }
}
