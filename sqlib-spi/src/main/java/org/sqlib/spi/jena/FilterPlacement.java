package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.sqlib.spi.Cancellation;

/** Tests each condition as soon as the values that it reads are final. */
final class FilterPlacement extends TransformCopy {
  private final Cancellation cancellation;

  FilterPlacement(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  @Override
  public Op transform(OpFilter filter, Op rows) {
    Op op = rows;
    for (Expr condition : filter.getExprs()) {
      cancellation.throwIfCancelled();
      op =
          Scope.isUnstable(List.of(condition))
              ? after(op, condition)
              : place(condition, Scope.read(List.of(condition)), op);
    }
    return op;
  }

  private static Op place(Expr condition, Set<Var> read, Op op) {
    Set<Var> awaited = Scope.possible(op);
    awaited.retainAll(read);
    if (op instanceof OpLabel label && label.getObject() instanceof Block block) {
      return OpLabel.create(block.with(condition), label.getSubOp());
    }
    if (op instanceof OpSequence sequence) {
      return placeInSequence(condition, awaited, sequence);
    }
    if (op instanceof OpUnion union) {
      return union.copy(
          place(condition, awaited, union.getLeft()), place(condition, awaited, union.getRight()));
    }
    if (op instanceof Op2 binary && Scope.certain(binary.getLeft()).containsAll(awaited)) {
      return binary.copy(place(condition, awaited, binary.getLeft()), binary.getRight());
    }
    if (op instanceof Op1 unary && leavesAlone(unary, condition, awaited)) {
      return unary.copy(place(condition, awaited, unary.getSubOp()));
    }
    return after(op, condition);
  }

  private static Op placeInSequence(Expr condition, Set<Var> awaited, OpSequence sequence) {
    List<Op> elements = new ArrayList<>(sequence.getElements());
    for (int i = 0; i < elements.size(); i++) {
      Set<Var> certain = Scope.certain(elements.get(i));
      if (certain.containsAll(awaited) || i == elements.size() - 1) {
        elements.set(i, place(condition, awaited, elements.get(i)));
        break;
      }
      awaited.removeAll(certain);
    }
    return sequence.copy(elements);
  }

  private static boolean leavesAlone(Op1 op, Expr condition, Set<Var> awaited) {
    if (op instanceof OpExtend extend) {
      return Collections.disjoint(extend.getVarExprList().getVars(), awaited);
    }
    if (op instanceof OpGraph graph) {
      return !Scope.readsGraph(condition)
          && !(graph.getNode().isVariable() && awaited.contains(Var.alloc(graph.getNode())));
    }
    return op instanceof OpFilter;
  }

  private static Op after(Op op, Expr condition) {
    return OpFilter.filterDirect(new ExprList(condition), op);
  }
}
