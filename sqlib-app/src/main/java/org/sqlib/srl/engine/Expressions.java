package org.sqlib.srl.engine;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.apache.jena.graph.Node;
import org.apache.jena.query.QueryBuildException;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.E_BNode;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_NotEquals;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.expr.ExprTransformer;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.Unstable;
import org.apache.jena.sparql.expr.nodevalue.XSDFuncOp;
import org.apache.jena.sparql.function.FunctionEnv;
import org.apache.jena.sparql.function.FunctionEnvBase;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.Sandbox;
import org.sqlib.srl.syntax.Terms;

/** Runs expressions on Jena, in the sandbox, with their variables read straight from slots. */
final class Expressions {
  private final Dictionary terms;
  private final Cancellation cancellation;

  /** Made on demand: loading the function library delays rules that call nothing. */
  private final Supplier<FunctionEnv> environment;

  /** What BNODE(label) has made for the current solution. */
  private final Map<String, NodeValue> blankNodes = new HashMap<>();

  private int[] currentSlots = {};

  Expressions(Dictionary terms, Cancellation cancellation) {
    this.terms = terms;
    this.cancellation = cancellation;
    environment = Suppliers.memoize(() -> new FunctionEnvBase(Sandbox.context(cancellation)));
  }

  Compiled compile(Expr expression, ToIntFunction<Var> slotOf, Tally tally) {
    ExprTransformCopy overSlots =
        new ExprTransformCopy() {
          @Override
          public Expr transform(ExprVar variable) {
            return new Slot(variable.asVar(), slotOf.applyAsInt(variable.asVar()));
          }

          @Override
          public Expr transform(ExprFunction1 function, Expr argument) {
            return function instanceof E_BNode.BNode1
                ? new LabelledBlankNode(argument)
                : super.transform(function, argument);
          }
        };
    return new Compiled(ExprTransformer.transform(overSlots, Sandbox.guard(expression)), tally);
  }

  /** An expression of one rule. */
  final class Compiled {
    private final Expr expression;
    private final Tally tally;

    private Compiled(Expr expression, Tally tally) {
      this.expression = expression;
      this.tally = tally;
    }

    /** Whether equal solutions can give different values. */
    boolean makesNewTerms() {
      return Terms.subexpressions(expression).stream().anyMatch(Unstable.class::isInstance);
    }

    /**
     * The value as a term, or NONE for an error.
     *
     * @param sameSolution whether the last evaluation was for this solution too
     */
    int term(int[] slots, boolean sameSolution) {
      NodeValue value = evaluate(slots, sameSolution, false);
      return value == null ? Dictionary.NONE : terms.intern(value.asNode());
    }

    Predicate<int[]> condition() {
      Predicate<int[]> onJena = slots -> NodeValue.TRUE.equals(evaluate(slots, false, true));
      boolean negated = expression instanceof E_NotEquals;
      if ((negated || expression instanceof E_Equals)
          && expression.getFunction().getArg(1) instanceof Slot left
          && expression.getFunction().getArg(2) instanceof Slot right) {
        // The commonest filter of all. IRIs and blank nodes are equal only to themselves.
        return slots ->
            (terms.isResource(slots[left.slot]) && terms.isResource(slots[right.slot]))
                ? negated == (slots[left.slot] != slots[right.slot])
                : onJena.test(slots);
      }
      return onJena;
    }

    private @Nullable NodeValue evaluate(int[] slots, boolean sameSolution, boolean asTruth) {
      cancellation.throwIfCancelled();
      currentSlots = slots;
      if (!sameSolution) {
        blankNodes.clear();
      }
      try {
        NodeValue value = expression.eval(BindingFactory.empty(), environment.get());
        if (asTruth) {
          return NodeValue.booleanReturn(XSDFuncOp.effectiveBooleanValue(value));
        }
        Node term = value.asNode();
        if (!term.isTripleTerm() || Terms.isLegal(term.getTriple())) {
          return value;
        }
      } catch (QueryCancelledException e) {
        cancellation.throwIfCancelled();
        throw e;
      } catch (QueryBuildException e) {
        throw new SqlibException(
            ErrorCode.INVALID_INPUT, "A function is called wrongly: " + e.getMessage(), e);
      } catch (StackOverflowError e) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE,
            "A regular expression repeats a group over too long a text. Simplify it.");
      } catch (JenaException
          | ArithmeticException
          | IllegalArgumentException
          | IndexOutOfBoundsException e) {
        // Jena reports some bad operands with plain Java exceptions.
      }
      tally.errors++;
      return null;
    }
  }

  private final class Slot extends ExprVar {
    private final int slot;

    Slot(Var variable, int slot) {
      super(variable);
      this.slot = slot;
    }

    @Override
    public NodeValue eval(Binding unused, FunctionEnv environment) {
      return terms.value(currentSlots[slot]);
    }
  }

  /** Jena's own form tells solutions apart by their bindings, and keeps every one of them. */
  private final class LabelledBlankNode extends ExprFunction1 implements Unstable {
    LabelledBlankNode(Expr label) {
      super(label, "bnode");
    }

    @Override
    public NodeValue eval(NodeValue label) {
      if (!label.isString()) {
        throw new ExprEvalException("BNODE takes a string");
      }
      return blankNodes.computeIfAbsent(
          label.getString(), unused -> terms.value(terms.newBlankNode()));
    }

    @Override
    public Expr copy(Expr label) {
      return new LabelledBlankNode(label);
    }
  }
}
