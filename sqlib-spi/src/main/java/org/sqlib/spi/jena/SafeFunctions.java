package org.sqlib.spi.jena;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.jena.sparql.ARQConstants;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.function.Function;
import org.apache.jena.sparql.function.FunctionBase;
import org.apache.jena.sparql.function.FunctionFactory;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.apache.jena.sparql.function.StandardFunctions;
import org.apache.jena.sparql.function.library.FN_Round;
import org.apache.jena.sparql.function.library.FN_Round_Half_Even;
import org.apache.jena.sparql.function.library.FN_StrConcat;
import org.apache.jena.sparql.function.library.Math_exp10;
import org.apache.jena.sparql.function.library.Math_pow;
import org.apache.jena.sparql.function.library.localname;
import org.apache.jena.sparql.function.library.max;
import org.apache.jena.sparql.function.library.min;
import org.apache.jena.sparql.function.library.namespace;
import org.apache.jena.sparql.function.library.pi;
import org.apache.jena.sparql.function.library.sqrt;
import org.apache.jena.sparql.function.library.strjoin;
import org.jspecify.annotations.Nullable;

/** A closed list of functions: XSD casts, XPath's, and a few of Jena's. It never loads a class. */
final class SafeFunctions extends FunctionRegistry {
  private static final BigInteger MAX_EXPONENT = BigInteger.valueOf(1000);

  SafeFunctions() {
    StandardFunctions.loadStdDefs(this);
    // These would get round ExpressionGuard, which supplies the last two in an interruptible form.
    List.of("apply", "matches", "replace").forEach(name -> remove(ARQConstants.fnPrefix + name));
    limitExponent(ARQConstants.mathPrefix + "pow", 1, Math_pow::new);
    limitExponent(ARQConstants.mathPrefix + "exp10", 0, Math_exp10::new);
    limitExponent(ARQConstants.fnPrefix + "round", 1, FN_Round::new);
    limitExponent(ARQConstants.fnPrefix + "round-half-to-even", 1, FN_Round_Half_Even::new);
    put(
        ARQConstants.fnPrefix + "concat",
        unused -> new Checked(new FN_StrConcat(), parts -> SizeLimit.checkJoined(parts, 0)));
    Map.<String, Supplier<Function>>of(
            "localname", localname::new,
            "namespace", namespace::new,
            "strjoin", () -> new Checked(new strjoin(), SafeFunctions::checkJoined),
            "min", min::new,
            "max", max::new,
            "pi", pi::new,
            "sqrt", sqrt::new)
        .forEach(
            (name, function) ->
                put(ARQConstants.ARQFunctionLibraryURI + name, iri -> function.get()));
  }

  @Override
  public @Nullable FunctionFactory get(String iri) {
    return isRegistered(iri) ? super.get(iri) : null;
  }

  /** Exact arithmetic with a huge exponent runs for hours and cannot be interrupted. */
  private void limitExponent(String iri, int position, Supplier<FunctionBase> function) {
    put(
        iri,
        unused -> new Checked(function.get(), arguments -> checkExponent(arguments, position)));
  }

  private static void checkExponent(List<NodeValue> arguments, int position) {
    if (arguments.size() > position
        && arguments.get(position).isInteger()
        && arguments.get(position).getInteger().abs().compareTo(MAX_EXPONENT) > 0) {
      throw new ExprEvalException("Numeric overflow");
    }
  }

  private static void checkJoined(List<NodeValue> separatorAndParts) {
    SizeLimit.checkJoined(
        separatorAndParts.subList(1, separatorAndParts.size()),
        separatorAndParts.get(0).asString().length());
  }

  private static final class Checked extends FunctionBase {
    private final FunctionBase function;
    private final Consumer<List<NodeValue>> check;

    Checked(FunctionBase function, Consumer<List<NodeValue>> check) {
      this.function = function;
      this.check = check;
    }

    @Override
    public void checkBuild(String iri, ExprList arguments) {
      function.checkBuild(iri, arguments);
    }

    @Override
    public NodeValue exec(List<NodeValue> arguments) {
      check.accept(arguments);
      return function.exec(arguments);
    }
  }
}
