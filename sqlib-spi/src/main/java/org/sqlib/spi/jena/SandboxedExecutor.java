package org.sqlib.spi.jena;

import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.op.OpSlice;
import org.apache.jena.sparql.algebra.op.OpTopN;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.iterator.QueryIterPath;
import org.apache.jena.sparql.engine.iterator.QueryIterProcessBinding;
import org.apache.jena.sparql.engine.iterator.QueryIterSlice;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.graph.GraphWrapper;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Jena's evaluator, but for the operators that would reach outside or ignore a cancellation. */
final class SandboxedExecutor extends OpExecutor {
  SandboxedExecutor(ExecutionContext execution) {
    super(execution);
  }

  static SqlibException serviceRefusal() {
    return new SqlibException(
        ErrorCode.UNSUPPORTED,
        "This backend does not run SERVICE. Register the other endpoint as a backend of its own.");
  }

  static void checkCancelled(ExecutionContext execution) {
    if (execution.getCancelSignal().get()) {
      throw new QueryCancelledException();
    }
  }

  @Override
  protected QueryIterator execute(OpService service, QueryIterator input) {
    throw serviceRefusal();
  }

  @Override
  protected QueryIterator execute(OpFilter filter, QueryIterator input) {
    return new QueryIterProcessBinding(exec(filter.getSubOp(), input), execCxt) {
      @Override
      public @Nullable Binding accept(Binding row) {
        return satisfies(row, filter.getExprs(), execCxt) ? row : null;
      }
    };
  }

  /** Unlike Jena's filter, this does not take a passed limit for a false condition. */
  static boolean satisfies(Binding row, ExprList conditions, ExecutionContext execution) {
    for (Expr condition : conditions) {
      try {
        if (!condition.isSatisfied(row, execution)) {
          return false;
        }
      } catch (ArithmeticException | IllegalArgumentException badOperand) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected QueryIterator execute(OpPath path, QueryIterator input) {
    Graph interruptible =
        new GraphWrapper(execCxt.getActiveGraph()) {
          @Override
          public ExtendedIterator<Triple> find(Node subject, Node predicate, Node object) {
            checkCancelled(execCxt);
            return super.find(subject, predicate, object);
          }
        };
    return new QueryIterPath(
        path.getTriplePath(),
        input,
        ExecutionContext.copyChangeActiveGraph(execCxt, interruptible));
  }

  @Override
  protected QueryIterator execute(OpOrder order, QueryIterator input) {
    return Sorting.first(
        Integer.MAX_VALUE, exec(order.getSubOp(), input), order.getConditions(), execCxt);
  }

  @Override
  protected QueryIterator execute(OpTopN top, QueryIterator input) {
    return Sorting.first(top.getLimit(), exec(top.getSubOp(), input), top.getConditions(), execCxt);
  }

  @Override
  protected QueryIterator execute(OpSlice slice, QueryIterator input) {
    Arguments arguments = Arguments.of(execCxt.getContext());
    long offset = Math.max(0, arguments.number(slice.getStart()));
    long limit = arguments.number(slice.getLength());
    Op rows = slice.getSubOp();
    if (limit != Query.NOLIMIT && limit < Integer.MAX_VALUE - offset) {
      rows = keepingOnly((int) (offset + limit), rows);
    }
    return new QueryIterSlice(exec(rows, input), offset, limit, execCxt);
  }

  /** A sort under a LIMIT need not hold the rows past it. */
  private static Op keepingOnly(int count, Op op) {
    if (op instanceof OpProject project) {
      return new OpProject(keepingOnly(count, project.getSubOp()), project.getVars());
    }
    return op instanceof OpOrder order
        ? new OpTopN(order.getSubOp(), count, order.getConditions())
        : op;
  }
}
