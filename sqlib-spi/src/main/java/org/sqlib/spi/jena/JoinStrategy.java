package org.sqlib.spi.jena;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpConditional;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpExtend;
import org.apache.jena.sparql.algebra.op.OpFilter;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLeftJoin;
import org.apache.jena.sparql.algebra.op.OpMinus;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprList;
import org.sqlib.spi.Cancellation;

/** Feeds one side of a join into the other, as index lookups, wherever that changes no answer. */
final class JoinStrategy extends TransformCopy {
  private final Cancellation cancellation;

  JoinStrategy(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  @Override
  public Op transform(OpJoin join, Op left, Op right) {
    if (right instanceof OpTable && !(left instanceof OpTable) && canFeed(right, left)) {
      return sequence(right, left);
    }
    if (canFeed(left, right)) {
      return sequence(left, right);
    }
    // What is left on the right is a subquery or the like, whose rows can drive the lookups.
    return !(left instanceof OpTable) && !startsWithTable(left) && canFeed(right, left)
        ? sequence(right, left)
        : super.transform(join, left, right);
  }

  @Override
  public Op transform(OpLeftJoin join, Op left, Op right) {
    if (!canFeed(left, right)) {
      return super.transform(join, left, right);
    }
    ExprList conditions = join.getExprs();
    return new OpConditional(
        left, conditions == null ? right : OpFilter.filterDirect(conditions, right));
  }

  private static boolean startsWithTable(Op op) {
    if (op instanceof OpSequence sequence) {
      return startsWithTable(sequence.get(0));
    }
    if (op instanceof Op1 unary) {
      return startsWithTable(unary.getSubOp());
    }
    return op instanceof Op2 binary ? startsWithTable(binary.getLeft()) : op instanceof OpTable;
  }

  private static Op sequence(Op first, Op second) {
    OpSequence sequence = OpSequence.create();
    for (Op op : List.of(first, second)) {
      (op instanceof OpSequence nested ? nested.getElements() : List.of(op)).forEach(sequence::add);
    }
    return sequence;
  }

  private boolean canFeed(Op source, Op target) {
    cancellation.throwIfCancelled();
    return joinsWithInput(target, Scope.possible(source));
  }

  /** Whether running {@code op} on rows that may bind {@code input} is the same as a join. */
  private static boolean joinsWithInput(Op op, Set<Var> input) {
    if (op instanceof OpBGP || op instanceof OpPath || op instanceof OpTable) {
      return true;
    }
    if (op instanceof OpSequence sequence) {
      return sequence.getElements().stream().allMatch(element -> joinsWithInput(element, input));
    }
    if (op instanceof Op1 unary) {
      return isBlindToInput(unary, input) && joinsWithInput(unary.getSubOp(), input);
    }
    return op instanceof Op2 binary
        && isBlindToInput(binary, input)
        && joinsWithInput(binary.getLeft(), input);
  }

  private static boolean isBlindToInput(Op1 op, Set<Var> input) {
    if (op instanceof OpFilter filter) {
      return isBlindToInput(filter.getExprs().getList(), op.getSubOp(), input);
    }
    if (op instanceof OpExtend extend) {
      return Collections.disjoint(extend.getVarExprList().getVars(), input)
          && isBlindToInput(extend.getVarExprList().getExprs().values(), op.getSubOp(), input);
    }
    if (op instanceof OpProject || op instanceof OpDistinct) {
      // These run again for each row, which only pays when the row narrows them.
      Set<Var> visible = Scope.possible(op);
      return !Collections.disjoint(visible, input)
          && bindsItself(visible, op, input)
          && (op instanceof OpDistinct || hidesNothingFrom(op, input));
    }
    return op instanceof OpGraph;
  }

  private static boolean hidesNothingFrom(Op1 project, Set<Var> input) {
    Set<Var> hidden = Scope.possible(project.getSubOp());
    hidden.removeAll(Scope.possible(project));
    return Collections.disjoint(hidden, input);
  }

  private static boolean isBlindToInput(Op2 op, Set<Var> input) {
    if (op instanceof OpJoin) {
      return true;
    }
    if (op instanceof OpUnion) {
      return joinsWithInput(op.getRight(), input);
    }
    if (!bindsItself(Scope.possible(op.getRight()), op.getLeft(), input)) {
      return false;
    }
    if (op instanceof OpLeftJoin join) {
      return join.getExprs() == null
          || isBlindToInput(join.getExprs().getList(), op.getLeft(), input);
    }
    if (op instanceof OpConditional) {
      Set<Var> extra = new HashSet<>(input);
      extra.removeAll(Scope.certain(op.getLeft()));
      return extra.isEmpty() || joinsWithInput(op.getRight(), extra);
    }
    return op instanceof OpMinus;
  }

  private static boolean isBlindToInput(Collection<Expr> expressions, Op rows, Set<Var> input) {
    return !Scope.isUnstable(expressions) && bindsItself(Scope.read(expressions), rows, input);
  }

  /** Whether {@code rows} always binds each of {@code used} that the input could. */
  private static boolean bindsItself(Set<Var> used, Op rows, Set<Var> input) {
    used.retainAll(input);
    return used.isEmpty() || Scope.certain(rows).containsAll(used);
  }
}
