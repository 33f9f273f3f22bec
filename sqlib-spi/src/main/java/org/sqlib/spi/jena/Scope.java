package org.sqlib.spi.jena;

import java.util.HashSet;
import java.util.Set;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.OpVars;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.Op1;
import org.apache.jena.sparql.algebra.op.Op2;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpJoin;
import org.apache.jena.sparql.algebra.op.OpLabel;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpProject;
import org.apache.jena.sparql.algebra.op.OpSequence;
import org.apache.jena.sparql.algebra.op.OpTable;
import org.apache.jena.sparql.algebra.op.OpUnion;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunction0;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunctionOp;
import org.apache.jena.sparql.expr.ExprTripleTerm;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.expr.Unstable;
import org.apache.jena.sparql.util.VarUtils;

/** What the rewrites need to know about variables. Every set that is returned is a fresh one. */
final class Scope {
  private Scope() {}

  /** The variables that some solution may bind. */
  static Set<Var> possible(Op op) {
    Set<Var> variables = new HashSet<>();
    if (op instanceof OpProject project) {
      variables.addAll(project.getVars());
    } else if (op instanceof OpGroup group) {
      variables.addAll(group.getGroupVars().getVars());
      group.getAggregators().forEach(aggregate -> variables.add(aggregate.getVar()));
    } else if (op instanceof Op1 unary) {
      variables.addAll(possible(unary.getSubOp()));
      variables.addAll(OpVars.visibleVars(unary.copy(OpTable.unit())));
    } else if (op instanceof Op2 binary) {
      variables.addAll(possible(binary.getLeft()));
      variables.addAll(possible(binary.getRight()));
    } else if (op instanceof OpSequence sequence) {
      sequence.getElements().forEach(element -> variables.addAll(possible(element)));
    } else {
      variables.addAll(OpVars.visibleVars(op));
    }
    return variables;
  }

  /** The variables that every solution binds. A BIND can fail, so its variable is not one. */
  static Set<Var> certain(Op op) {
    Set<Var> variables = new HashSet<>();
    if (op instanceof OpBGP || op instanceof OpPath) {
      variables.addAll(possible(op));
    } else if (op instanceof OpTable table) {
      variables.addAll(Arguments.Shape.of(table.getTable()).always());
    } else if (op instanceof OpSequence sequence) {
      sequence.getElements().forEach(element -> variables.addAll(certain(element)));
    } else if (op instanceof Op2 binary) {
      variables.addAll(certain(binary.getLeft()));
      if (op instanceof OpJoin) {
        variables.addAll(certain(binary.getRight()));
      } else if (op instanceof OpUnion) {
        variables.retainAll(certain(binary.getRight()));
      }
    } else if (op instanceof Op1 unary && !(op instanceof OpGroup)) {
      variables.addAll(certain(unary.getSubOp()));
      if (op instanceof OpProject project) {
        variables.retainAll(project.getVars());
      } else if (op instanceof OpGraph graph && graph.getNode().isVariable()) {
        variables.add(Var.alloc(graph.getNode()));
      }
    }
    return variables;
  }

  /** Every variable in the expressions, however deep inside an EXISTS. */
  static Set<Var> read(Iterable<Expr> expressions) {
    Set<Var> variables = new HashSet<>();
    var inPatterns =
        new OpVisitorBase() {
          @Override
          public void visit(OpLabel label) {
            if (label.getObject() instanceof Block block) {
              variables.addAll(read(block.conditions()));
            }
          }
        };
    var inExpressions =
        new ExprVisitorBase() {
          @Override
          public void visit(ExprVar variable) {
            variables.add(variable.asVar());
          }

          @Override
          public void visit(ExprTripleTerm term) {
            VarUtils.addVarsFromTriple(variables, term.getTriple());
          }

          @Override
          public void visit(ExprFunctionOp exists) {
            variables.addAll(possible(exists.getGraphPattern()));
          }
        };
    expressions.forEach(expression -> Walker.walk(expression, inPatterns, inExpressions));
    return variables;
  }

  /** Whether it matters how often the expressions are evaluated, as with RAND or BNODE. */
  static boolean isUnstable(Iterable<Expr> expressions) {
    boolean[] found = {false};
    var visitor =
        new ExprVisitorBase() {
          @Override
          public void visit(ExprFunction0 function) {
            found[0] |= function instanceof Unstable;
          }

          @Override
          public void visit(ExprFunction1 function) {
            found[0] |= function instanceof Unstable;
          }
        };
    expressions.forEach(expression -> Walker.walk(expression, visitor));
    return found[0];
  }

  static boolean readsGraph(Expr expression) {
    return expression instanceof ExprFunctionOp
        || (expression instanceof ExprFunction function
            && function.getArgs().stream().anyMatch(Scope::readsGraph));
  }
}
