package org.sqlib.srl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.expr.E_Add;
import org.apache.jena.sparql.expr.E_Divide;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.E_GreaterThan;
import org.apache.jena.sparql.expr.E_GreaterThanOrEqual;
import org.apache.jena.sparql.expr.E_LessThan;
import org.apache.jena.sparql.expr.E_LessThanOrEqual;
import org.apache.jena.sparql.expr.E_LogicalAnd;
import org.apache.jena.sparql.expr.E_LogicalNot;
import org.apache.jena.sparql.expr.E_LogicalOr;
import org.apache.jena.sparql.expr.E_Multiply;
import org.apache.jena.sparql.expr.E_NotEquals;
import org.apache.jena.sparql.expr.E_NotOneOf;
import org.apache.jena.sparql.expr.E_OneOf;
import org.apache.jena.sparql.expr.E_Subtract;
import org.apache.jena.sparql.expr.E_TripleFn;
import org.apache.jena.sparql.expr.E_UnaryMinus;
import org.apache.jena.sparql.expr.E_UnaryPlus;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.ExprVar;
import org.apache.jena.sparql.expr.NodeValue;
import org.sqlib.srl.syntax.Token.Kind;

/** Reads one expression of a FILTER or SET. */
final class ExpressionParser {
  /** Jena evaluates by recursion, and a chain of operators is as deep as it is long. */
  private static final int MAX_OPERATORS = 500;

  private static final Map<String, BinaryOperator<Expr>> COMPARISONS =
      Map.of(
          "=", E_Equals::new,
          "!=", E_NotEquals::new,
          "<", E_LessThan::new,
          ">", E_GreaterThan::new,
          "<=", E_LessThanOrEqual::new,
          ">=", E_GreaterThanOrEqual::new);

  private final Cursor cursor;
  private final TermParser terms;
  private int operators;

  ExpressionParser(Cursor cursor, TermParser terms) {
    this.cursor = cursor;
    this.terms = terms;
  }

  /** What follows FILTER: an expression in parentheses, or a call. */
  Expr constraint() {
    if (terms.atIri()) {
      return new E_Function(terms.iri().getURI(), new ExprList(arguments()));
    }
    if (!cursor.at("(") && (!cursor.at(Kind.WORD) || terms.atLiteral())) {
      throw cursor.expected("'(' or a function");
    }
    return primary();
  }

  Expr expression() {
    return cursor.nested(this::disjunction);
  }

  private Expr disjunction() {
    Expr left = conjunction();
    while (operator("||")) {
      left = new E_LogicalOr(left, conjunction());
    }
    return left;
  }

  private Expr conjunction() {
    Expr left = comparison();
    while (operator("&&")) {
      left = new E_LogicalAnd(left, comparison());
    }
    return left;
  }

  private Expr comparison() {
    Expr left = sum();
    BinaryOperator<Expr> comparison =
        cursor.at(Kind.SYMBOL) ? COMPARISONS.get(cursor.peek().value()) : null;
    if (comparison != null) {
      cursor.take();
      return comparison.apply(left, sum());
    }
    if (cursor.accept("NOT")) {
      cursor.expect("IN");
      return new E_NotOneOf(left, new ExprList(arguments()));
    }
    return cursor.accept("IN") ? new E_OneOf(left, new ExprList(arguments())) : left;
  }

  private Expr sum() {
    Expr left = product();
    while (true) {
      if (operator("+")) {
        left = new E_Add(left, product());
      } else if (operator("-")) {
        left = new E_Subtract(left, product());
      } else if (cursor.at(Kind.NUMBER) && "+-".indexOf(cursor.peek().value().charAt(0)) >= 0) {
        // In "?a -1" the sign belongs to the number, and is the operator too.
        countOperator();
        left = new E_Add(left, product());
      } else {
        return left;
      }
    }
  }

  private Expr product() {
    Expr left = unary();
    while (true) {
      if (operator("*")) {
        left = new E_Multiply(left, unary());
      } else if (operator("/")) {
        left = new E_Divide(left, unary());
      } else {
        return left;
      }
    }
  }

  private Expr unary() {
    if (cursor.accept("!")) {
      return new E_LogicalNot(primary());
    }
    if (cursor.accept("+")) {
      return new E_UnaryPlus(primary());
    }
    return cursor.accept("-") ? new E_UnaryMinus(primary()) : primary();
  }

  private Expr primary() {
    if (cursor.accept("(")) {
      Expr inner = expression();
      cursor.expect(")");
      return inner;
    }
    if (terms.atIri()) {
      Node iri = terms.iri();
      return cursor.at("(")
          ? new E_Function(iri.getURI(), new ExprList(arguments()))
          : NodeValue.makeNode(iri);
    }
    return cursor.at(Kind.WORD) && !terms.atLiteral() ? builtin() : termOrTripleTerm();
  }

  private Expr termOrTripleTerm() {
    if (!cursor.accept("<<(")) {
      return term();
    }
    Expr subject = term();
    Expr predicate = cursor.at(Kind.VARIABLE) ? term() : NodeValue.makeNode(terms.property());
    Expr object = cursor.nested(this::termOrTripleTerm);
    cursor.expect(")>>");
    return new E_TripleFn(subject, predicate, object);
  }

  private Expr term() {
    if (cursor.at(Kind.VARIABLE)) {
      return new ExprVar(terms.variable());
    }
    if (!terms.atIri() && !terms.atLiteral()) {
      throw cursor.expected("an expression");
    }
    return NodeValue.makeNode(terms.atIri() ? terms.iri() : terms.literal());
  }

  private Expr builtin() {
    Token name = cursor.take();
    Builtins.Builtin builtin = Builtins.named(name.value());
    if (builtin == null) {
      throw Habits.unknownFunction(name);
    }
    List<Expr> arguments = arguments();
    if (arguments.size() < builtin.fewest() || arguments.size() > builtin.most()) {
      throw name.error(
          name.value() + " takes " + builtin.arity() + ", not " + arguments.size() + ".");
    }
    try {
      return builtin.fromArgumentsAndBase().apply(arguments, terms.base());
    } catch (ExprException e) {
      throw name.error(
          "The pattern or the flags of " + name.value() + " are not valid: " + e.getMessage());
    }
  }

  private List<Expr> arguments() {
    cursor.expect("(");
    List<Expr> arguments = new ArrayList<>();
    if (!cursor.accept(")")) {
      do {
        arguments.add(expression());
      } while (cursor.accept(","));
      cursor.expect(")");
    }
    return arguments;
  }

  private boolean operator(String symbol) {
    boolean found = cursor.accept(symbol);
    if (found) {
      countOperator();
    }
    return found;
  }

  private void countOperator() {
    if (++operators > MAX_OPERATORS) {
      throw cursor
          .peek()
          .error(
              "This expression has more than "
                  + MAX_OPERATORS
                  + " operators. Use IN, or several expressions.");
    }
  }
}
