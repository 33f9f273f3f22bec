package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.op.OpSlice;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpTopN;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.engine.binding.BindingProjectNamed;
import org.apache.jena.sparql.engine.iterator.QueryIterConvert;
import org.apache.jena.sparql.engine.iterator.QueryIterPlainWrapper;
import org.apache.jena.sparql.engine.iterator.QueryIterRoot;
import org.apache.jena.sparql.engine.iterator.QueryIterSingleton;
import org.apache.jena.sparql.engine.iterator.QueryIterSlice;
import org.apache.jena.sparql.engine.main.OpExecutor;
import org.apache.jena.sparql.engine.main.QC;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Jena's evaluator, but for the operators that would reach outside, ignore a cancellation, or copy
 * the plan for every row.
 */
final class SandboxedExecutor extends OpExecutor {
  private final boolean inExists;

  SandboxedExecutor(ExecutionContext execution, boolean inExists) {
    super(execution);
    this.inExists = inExists;
  }

  static SqlibException serviceRefusal() {
    return new SqlibException(
        ErrorCode.UNSUPPORTED,
        "This backend does not run SERVICE. Register the other endpoint as a backend of its own.");
  }

  /** Every loop of the engine comes by here, so this is also where a long run waits its turn. */
  static void checkCancelled(ExecutionContext execution) {
    Turns.ofThisThread().step();
    if (execution.getCancelSignal().get()) {
      throw new QueryCancelledException();
    }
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
  protected QueryIterator execute(OpService service, QueryIterator input) {
    throw serviceRefusal();
  }

  @Override
  protected QueryIterator execute(OpLabel label, QueryIterator input) {
    return label.getObject() instanceof Block block
        ? eachRow(input, row -> new Matches(block, row, execCxt, inExists))
        : super.execute(label, input);
  }

  @Override
  protected QueryIterator execute(OpPath path, QueryIterator input) {
    throw new SqlibException(
        ErrorCode.UNSUPPORTED,
        "A path cannot end in a triple term with variables. End it in a variable, and take that"
            + " apart with SUBJECT, PREDICATE and OBJECT.");
  }

  @Override
  protected QueryIterator execute(OpProject project, QueryIterator input) {
    if (!(input instanceof QueryIterRoot)) {
      return super.execute(project, input);
    }
    var projection = new Row.Projection(project.getVars().toArray(Var[]::new));
    return new QueryIterConvert(exec(project.getSubOp(), input), projection::apply, execCxt);
  }

  @Override
  protected QueryIterator execute(OpFilter filter, QueryIterator input) {
    return rows(Iter.filter(exec(filter.getSubOp(), input), row -> meets(row, filter.getExprs())));
  }

  @Override
  protected QueryIterator execute(OpTable table, QueryIterator input) {
    return table.isJoinIdentity() || input.isJoinIdentity()
        ? super.execute(table, input)
        : eachRow(input, row -> indexOf(table).join(row));
  }

  @Override
  protected QueryIterator execute(OpJoin join, QueryIterator input) {
    return eachRow(exec(join.getLeft(), input), row -> indexOf(join.getRight()).join(row));
  }

  @Override
  protected QueryIterator execute(OpLeftJoin join, QueryIterator input) {
    ExprList conditions = join.getExprs() == null ? ExprList.emptyList : join.getExprs();
    return optionally(
        exec(join.getLeft(), input),
        row -> Iter.filter(indexOf(join.getRight()).join(row), both -> meets(both, conditions)));
  }

  @Override
  protected QueryIterator execute(OpConditional join, QueryIterator input) {
    return optionally(exec(join.getLeft(), input), row -> extend(row, join.getRight()));
  }

  @Override
  protected QueryIterator execute(OpMinus minus, QueryIterator input) {
    Set<Var> own = Scope.possible(minus.getLeft());
    return rows(
        Iter.filter(
            exec(minus.getLeft(), input), row -> !indexOf(minus.getRight()).subtracts(row, own)));
  }

  /** Rows that come in twice must go out twice. */
  @Override
  protected QueryIterator execute(OpDistinct distinct, QueryIterator input) {
    return input.isJoinIdentity()
        ? rows(distinct(distinct.getSubOp(), input))
        : eachRow(
            input, row -> distinct(distinct.getSubOp(), QueryIterSingleton.create(row, execCxt)));
  }

  private Iterator<Binding> distinct(Op op, QueryIterator input) {
    Iterator<Binding> firsts = Iter.filter(exec(op, input), new SeenRows()::add);
    return HeapGuard.watch(Iter.map(firsts, BindingProjectNamed::new));
  }

  @Override
  protected QueryIterator execute(OpGraph graph, QueryIterator input) {
    DatasetGraph dataset = execCxt.getDataset();
    if (!graph.getNode().isVariable()) {
      return inGraph(graph.getNode(), graph.getSubOp(), input);
    }
    Var variable = Var.alloc(graph.getNode());
    return eachRow(
        input,
        row ->
            Iter.flatMap(
                row.contains(variable) ? Iter.of(row.get(variable)) : dataset.listGraphNodes(),
                name ->
                    Iter.iter(
                            inGraph(
                                name, graph.getSubOp(), QueryIterSingleton.create(row, execCxt)))
                        .filter(
                            found -> !found.contains(variable) || name.equals(found.get(variable)))
                        .map(
                            found ->
                                found.contains(variable)
                                    ? found
                                    : BindingFactory.binding(found, variable, name))));
  }

  private QueryIterator inGraph(Node name, Op op, QueryIterator input) {
    DatasetGraph dataset = execCxt.getDataset();
    if (!(name.isURI() || name.isBlank()) || !dataset.containsGraph(name)) {
      input.close();
      return rows(Iter.nullIterator());
    }
    Graph graph = RunMemo.of(execCxt).graph(name, dataset);
    return QC.execute(op, input, ExecutionContext.copyChangeActiveGraph(execCxt, graph));
  }

  @Override
  protected QueryIterator execute(OpGroup group, QueryIterator input) {
    return new Grouping(group, exec(group.getSubOp(), input), execCxt);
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

  private boolean meets(Binding row, ExprList conditions) {
    checkCancelled(execCxt);
    return satisfies(row, conditions, execCxt);
  }

  private Iterator<Binding> extend(Binding row, Op op) {
    return op instanceof OpLabel label && label.getObject() instanceof Block block
        ? new Matches(block, row, execCxt, inExists)
        : exec(op, QueryIterSingleton.create(row, execCxt));
  }

  private RowIndex indexOf(Op op) {
    return RunMemo.of(execCxt).index(op, execCxt.getActiveGraph(), () -> exec(op, root()));
  }

  private QueryIterator optionally(QueryIterator input, Function<Binding, Iterator<Binding>> more) {
    return eachRow(
        input,
        row -> {
          Iterator<Binding> extended = more.apply(row);
          return extended.hasNext() ? extended : Iter.singletonIterator(row);
        });
  }

  private QueryIterator eachRow(QueryIterator input, Function<Binding, Iterator<Binding>> results) {
    return rows(Iter.flatMap(input, results));
  }

  private QueryIterator rows(Iterator<Binding> rows) {
    return QueryIterPlainWrapper.create(rows, execCxt);
  }
}
