package org.sqlib.spi.jena;

import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.expr.E_Call;
import org.apache.jena.sparql.expr.E_Divide;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.E_Multiply;
import org.apache.jena.sparql.expr.E_Now;
import org.apache.jena.sparql.expr.E_Regex;
import org.apache.jena.sparql.expr.E_StrReplace;
import org.apache.jena.sparql.expr.E_TripleFn;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction0;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprFunction3;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprTransformCopy;
import org.apache.jena.sparql.function.scripting.ScriptFunction;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Refuses calls to code, and swaps in safe forms of the functions that could run away. */
final class ExpressionGuard extends ExprTransformCopy {
  private boolean readsClock;

  /** Whether any expression seen so far needs the time of the run. */
  boolean readsClock() {
    return readsClock;
  }

  @Override
  public Expr transform(ExprFunction0 function) {
    readsClock |= function instanceof E_Now;
    return super.transform(function);
  }

  @Override
  public Expr transform(ExprFunction1 function, Expr argument) {
    return DirectedStrings.around(super.transform(function, argument));
  }

  @Override
  public Expr transform(ExprFunction2 function, Expr left, Expr right) {
    Expr copy = DirectedStrings.around(super.transform(function, left, right));
    return function instanceof E_Multiply || function instanceof E_Divide
        ? new SizeLimit(copy)
        : copy;
  }

  @Override
  public Expr transform(ExprFunction3 function, Expr first, Expr second, Expr third) {
    Expr copy = super.transform(function, first, second, third);
    return function instanceof E_TripleFn ? new ValidTriple(copy) : copy;
  }

  @Override
  public Expr transform(ExprFunctionN function, ExprList arguments) {
    if (function instanceof E_Regex || calls(function, "matches", arguments.size() - 2)) {
      return new RegexFunction.Matches(arguments);
    }
    if (function instanceof E_StrReplace || calls(function, "replace", arguments.size() - 3)) {
      return new RegexFunction.Replace(arguments);
    }
    if (function instanceof E_Call) {
      throw refusal("CALL");
    }
    if (function instanceof E_Function call) {
      String iri = call.getFunctionIRI();
      if (iri.startsWith(ARQConstants.javaClassURIScheme) || ScriptFunction.isScriptFunction(iri)) {
        throw refusal("<" + iri + ">");
      }
      // Always a copy: the original may already be bound through another registry.
      return new SizeLimit(new E_Function(iri, arguments));
    }
    return DirectedStrings.around(super.transform(function, arguments));
  }

  private static boolean calls(ExprFunctionN function, String name, int optionalArguments) {
    return function instanceof E_Function call
        && call.getFunctionIRI().equals(ARQConstants.fnPrefix + name)
        && (optionalArguments == 0 || optionalArguments == 1);
  }

  private static SqlibException refusal(String function) {
    return new SqlibException(
        ErrorCode.UNSUPPORTED,
        function + " would run code on the server. Use SPARQL's own functions or XPath's.");
  }
}
