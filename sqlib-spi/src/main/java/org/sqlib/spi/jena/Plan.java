package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.core.DatasetDescription;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DynamicDatasets;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.iterator.QueryIterRoot;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.Arguments.Shape;

/**
 * A query that has been checked and optimised, for many threads to run. It must not refer to its
 * {@link Query}, which is the weak key that it is cached under.
 */
record Plan(
    QueryType type,
    Op op,
    boolean readsClock,
    List<Var> variables,
    List<Quad> template,
    List<Node> described,
    @Nullable DatasetDescription from) {

  static Plan of(Query query, List<Shape> shapes, Cancellation cancellation) {
    // Jena fills in parts of a Query when they are first read.
    synchronized (query) {
      query.ensureResultVars();
      Op op = query.getQueryPattern() == null ? OpTable.unit() : Algebra.compile(query);
      ExpressionGuard guard = new ExpressionGuard();
      op = Transformer.transform(new NoService(), guard, op);
      op = Optimiser.optimise(op, new Slots(shapes), cancellation);
      return new Plan(
          query.queryType(),
          op,
          guard.readsClock(),
          List.copyOf(query.getProjectVars()),
          query.isConstructType() ? query.getConstructTemplate().getQuads() : List.of(),
          query.isDescribeType() ? List.copyOf(query.getResultURIs()) : List.of(),
          query.getDatasetDescription());
    }
  }

  /** Starts the query. Closing the result runs {@code release}; failing to start does not. */
  QueryResult run(DatasetGraph store, Arguments arguments, RunContext run, Runnable release) {
    Cancellation cancellation = run.cancellation();
    DatasetGraph dataset =
        DynamicDatasets.dynamicDataset(run.dataset() == null ? from : run.dataset(), store, false);
    Context context =
        readsClock ? Sandbox.context(cancellation) : Sandbox.contextWithoutClock(cancellation);
    context.set(Arguments.KEY, arguments);
    QueryIterator solutions = solutions(dataset, context);
    Runnable close =
        () -> {
          try {
            solutions.close();
          } finally {
            release.run();
          }
        };
    return switch (type) {
      case SELECT ->
          new QueryResult.Rows(variables, new Explained<>(solutions, cancellation), close);
      case CONSTRUCT ->
          new QueryResult.Quads(
              new Explained<>(Graphs.construct(template, solutions), cancellation), close);
      case DESCRIBE ->
          new QueryResult.Quads(
              new Explained<>(
                  Graphs.describe(described, variables, solutions, dataset), cancellation),
              close);
      case ASK -> {
        boolean found = solutions.hasNext();
        cancellation.throwIfCancelled();
        close.run();
        yield new QueryResult.Truth(found);
      }
      default ->
          throw new SqlibException(
              ErrorCode.UNSUPPORTED, "Send a SELECT, ASK, CONSTRUCT or DESCRIBE query.");
    };
  }

  QueryIterator solutions(DatasetGraph dataset, Context context) {
    ExecutionContext execution = ExecutionContext.create(dataset, context);
    execution.setExecutor(outside -> new SandboxedExecutor(outside, false));
    return QC.execute(op, QueryIterRoot.create(execution), execution);
  }

  private static final class NoService extends TransformCopy {
    @Override
    public Op transform(OpService service, Op pattern) {
      throw SandboxedExecutor.serviceRefusal();
    }
  }

  /** Fails only with a SqlibException, and never just ends once the run is cancelled. */
  private record Explained<T>(Iterator<T> items, Cancellation cancellation) implements Iterator<T> {
    @Override
    public boolean hasNext() {
      Turns turns = Turns.ofThisThread();
      turns.enter();
      try {
        boolean more = items.hasNext();
        cancellation.throwIfCancelled();
        return more;
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
        throw Sandbox.explain(failure, cancellation);
      } finally {
        turns.leave();
      }
    }

    @Override
    public T next() {
      try {
        return items.next();
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
        throw Sandbox.explain(failure, cancellation);
      }
    }
  }
}
