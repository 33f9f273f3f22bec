package org.sqlib.spi.jena;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.RegexEngine;
import org.apache.jena.sparql.function.FunctionEnv;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;

/** REGEX and REPLACE over text that stops being readable once the run is cancelled. */
abstract class RegexFunction extends ExprFunctionN {
  private record Compiled(String source, String flags, Pattern pattern) {}

  private final int flagsPosition;
  private volatile @Nullable Compiled last;

  private RegexFunction(String name, ExprList arguments, int flagsPosition) {
    super(name, arguments);
    this.flagsPosition = flagsPosition;
  }

  /** Constant folding calls this. It has no deadline, so it is told to leave the call alone. */
  @Override
  public final NodeValue eval(List<NodeValue> arguments) {
    throw new ExprEvalException("A regular expression is only evaluated within a run");
  }

  final Matcher matcher(List<NodeValue> arguments, FunctionEnv environment) {
    String text = string(arguments.get(0)).getLiteralLexicalForm();
    String source = simpleString(arguments.get(1));
    String flags =
        arguments.size() > flagsPosition ? simpleString(arguments.get(flagsPosition)) : "";
    Compiled compiled = last;
    if (compiled == null || !compiled.source.equals(source) || !compiled.flags.equals(flags)) {
      compiled = new Compiled(source, flags, RegexEngine.makePattern("REGEX", source, flags));
      last = compiled;
    }
    AtomicBoolean cancelled = Context.getOrSetCancelSignal(environment.getContext());
    return compiled.pattern.matcher(new InterruptibleText(text, cancelled, Turns.ofThisThread()));
  }

  private static Node string(NodeValue value) {
    if (!value.isString() && !value.isLangString()) {
      throw new ExprEvalException("A regular expression works on strings");
    }
    return value.asNode();
  }

  private static String simpleString(NodeValue value) {
    if (!value.isString()) {
      throw new ExprEvalException("A pattern and its flags must be plain strings");
    }
    return value.getString();
  }

  static final class Matches extends RegexFunction {
    Matches(ExprList arguments) {
      super("regex", arguments, 2);
    }

    @Override
    public NodeValue eval(List<NodeValue> arguments, FunctionEnv environment) {
      return NodeValue.booleanReturn(matcher(arguments, environment).find());
    }

    @Override
    public Expr copy(ExprList arguments) {
      return new Matches(arguments);
    }
  }

  static final class Replace extends RegexFunction {
    Replace(ExprList arguments) {
      super("replace", arguments, 3);
    }

    @Override
    public NodeValue eval(List<NodeValue> arguments, FunctionEnv environment) {
      Matcher matcher = matcher(arguments, environment);
      String replacement = string(arguments.get(2)).getLiteralLexicalForm();
      StringBuilder result = new StringBuilder();
      try {
        // As in Jena, only the first match may be empty.
        for (boolean first = true; matcher.find(); first = false) {
          if (first || matcher.end() > matcher.start()) {
            matcher.appendReplacement(result, replacement);
            SizeLimit.checkLength(result.length());
          }
        }
      } catch (IllegalArgumentException | IndexOutOfBoundsException badReference) {
        throw new ExprEvalException("Invalid replacement", badReference);
      }
      Node original = arguments.get(0).asNode();
      return NodeValue.makeNode(
          NodeFactory.createLiteral(
              matcher.appendTail(result).toString(),
              original.getLiteralLanguage(),
              original.getLiteralBaseDirection(),
              original.getLiteralDatatype()));
    }

    @Override
    public Expr copy(ExprList arguments) {
      return new Replace(arguments);
    }
  }

  private record InterruptibleText(String text, AtomicBoolean cancelled, Turns turns)
      implements CharSequence {
    @Override
    public char charAt(int index) {
      turns.step();
      if (cancelled.get()) {
        throw new QueryCancelledException();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
