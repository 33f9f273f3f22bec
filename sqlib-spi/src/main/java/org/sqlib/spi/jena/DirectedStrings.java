package org.sqlib.spi.jena;

import java.util.List;
import java.util.Set;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.sparql.expr.E_StrAfter;
import org.apache.jena.sparql.expr.E_StrBefore;
import org.apache.jena.sparql.expr.E_StrConcat;
import org.apache.jena.sparql.expr.E_StrContains;
import org.apache.jena.sparql.expr.E_StrEncodeForURI;
import org.apache.jena.sparql.expr.E_StrEndsWith;
import org.apache.jena.sparql.expr.E_StrLength;
import org.apache.jena.sparql.expr.E_StrLowerCase;
import org.apache.jena.sparql.expr.E_StrStartsWith;
import org.apache.jena.sparql.expr.E_StrSubstring;
import org.apache.jena.sparql.expr.E_StrUpperCase;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.NodeValue;
import org.jspecify.annotations.Nullable;

/**
 * One of Jena's string functions, within the size limit and taking literals with a base direction,
 * which it refuses.
 */
final class DirectedStrings extends ExprFunctionN {
  private static final Set<Class<?>> FUNCTIONS =
      Set.of(
          E_StrLength.class,
          E_StrLowerCase.class,
          E_StrUpperCase.class,
          E_StrEncodeForURI.class,
          E_StrBefore.class,
          E_StrAfter.class,
          E_StrContains.class,
          E_StrStartsWith.class,
          E_StrEndsWith.class,
          E_StrSubstring.class,
          E_StrConcat.class);

  private final ExprFunction function;

  private DirectedStrings(ExprFunction function, ExprList arguments) {
    super(function.getFunctionSymbol().getSymbol(), arguments);
    this.function = function;
  }

  /** Any other expression comes back as it is. */
  static Expr around(Expr call) {
    return call instanceof ExprFunction function && FUNCTIONS.contains(call.getClass())
        ? new DirectedStrings(function, new ExprList(function.getArgs()))
        : call;
  }

  @Override
  public NodeValue eval(List<NodeValue> arguments) {
    if (function instanceof E_StrConcat) {
      SizeLimit.checkJoined(arguments, 0);
    }
    boolean directed = false;
    for (NodeValue argument : arguments) {
      directed |= direction(argument) != null;
    }
    return SizeLimit.checked(directed ? withDirections(arguments) : apply(arguments));
  }

  private NodeValue withDirections(List<NodeValue> arguments) {
    TextDirection first = direction(arguments.get(0));
    boolean agree =
        arguments.stream()
            .filter(NodeValue::isLangString)
            .allMatch(text -> direction(text) == first);
    if (!agree && function instanceof ExprFunction2) {
      throw new ExprEvalException("The strings have different directions");
    }
    NodeValue result = apply(arguments.stream().map(DirectedStrings::undirected).toList());
    if (!result.isLangString()) {
      return result;
    }
    return agree
        ? NodeValue.makeNode(
            NodeFactory.createLiteralDirLang(result.getString(), result.getLang(), first))
        : NodeValue.makeString(result.getString());
  }

  private NodeValue apply(List<NodeValue> arguments) {
    if (function instanceof ExprFunction1 unary) {
      return unary.eval(arguments.get(0));
    }
    return function instanceof ExprFunction2 binary
        ? binary.eval(arguments.get(0), arguments.get(1))
        : ((ExprFunctionN) function).eval(arguments);
  }

  private static @Nullable TextDirection direction(NodeValue value) {
    return value.isLangString() ? value.asNode().getLiteralBaseDirection() : null;
  }

  private static NodeValue undirected(NodeValue value) {
    return direction(value) == null
        ? value
        : NodeValue.makeLangString(value.getString(), value.getLang());
  }

  @Override
  public Expr copy(ExprList arguments) {
    return new DirectedStrings(function, arguments);
  }
}
