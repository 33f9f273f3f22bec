package org.sqlib.srl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.jena.sparql.expr.Expr;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Token.Kind;

/** Errors for what is right in SPARQL, Turtle or earlier drafts, with the SRL spelling as a fix. */
final class Habits {
  private static final Map<String, String> ADVICE =
      Map.ofEntries(
          Map.entry("OPTIONAL", "Write one rule that matches the pattern and one with NOT."),
          Map.entry("UNION", "Write one rule for each alternative."),
          Map.entry("VALUES", "Put the values in a DATA block, or use FILTER with IN."),
          Map.entry("GRAPH", "Rules match one graph."),
          Map.entry("SERVICE", "Rules match one graph."),
          Map.entry("SELECT", "Use GROUP for aggregates."),
          Map.entry("BOUND", "No variable is ever unbound; use NOT to test for a missing triple."),
          Map.entry("COALESCE", "No variable is ever unbound; use IF, or a second rule with NOT."),
          Map.entry(
              "EXISTS", "Match the pattern in the body, or negate it there with NOT { ... }."),
          Map.entry(
              "COUNT", "Aggregates go after a GROUP: GROUP BY ?s { ... } [ ?n := COUNT(*) ]."));

  private final Cursor cursor;

  Habits(Cursor cursor) {
    this.cursor = cursor;
  }

  static void refusePathOperator(Cursor cursor) {
    if (cursor.at(Kind.SYMBOL) && Set.of("*", "+", "?", "|", "!").contains(cursor.peek().value())) {
      throw cursor
          .peek()
          .error(
              "SRL's paths have only '/' and '^'. For '"
                  + cursor.peek().value()
                  + "', write a recursive rule or one rule for each alternative.");
    }
  }

  static SqlibException unknownFunction(Token name) {
    String word = name.is("NOT") ? "EXISTS" : name.value().toUpperCase(Locale.ROOT);
    return name.error(
        "SRL has no function "
            + word
            + ". "
            + ADVICE.getOrDefault(word, "Check the spelling, or call a function by its IRI."));
  }

  SqlibException atTopLevel() {
    SqlibException plain = cursor.expected("RULE, DATA, PREFIX, BASE, IMPORTS or VERSION");
    Ahead ahead = new Ahead(cursor.peek());
    Token first = ahead.take();
    if (first.is("INSERT") && ahead.at("DATA")) {
      return respell(first, ahead.take(), "DATA");
    }
    if (first.is("CONSTRUCT") || first.is("INSERT")) {
      return respell(first, first, "RULE");
    }
    if (first.kind() == Kind.LANGUAGE && Set.of("prefix", "base").contains(first.value())) {
      Token last = first;
      while (ahead.next.kind() == Kind.PREFIXED_NAME || ahead.next.kind() == Kind.IRI) {
        last = ahead.take();
      }
      String declaration =
          first.value().toUpperCase(Locale.ROOT) + cursor.text(first.end(), last.end());
      return respell(first, ahead.at(".") ? ahead.take() : last, declaration);
    }
    if (first.is("IF") && ahead.at("{")) {
      String body = ahead.bracketed();
      if (ahead.take().is("THEN") && ahead.at("{")) {
        String rule = "RULE " + ahead.bracketed() + " WHERE " + body;
        return fix(
            first,
            ahead.last,
            rule,
            "SRL no longer has IF ... THEN. Write RULE { head } WHERE { body }.");
      }
    }
    return plain;
  }

  SqlibException inBody(String expectation) {
    Ahead ahead = new Ahead(cursor.peek());
    Token first = ahead.take();
    if (first.is("BIND")) {
      String message = "SRL has no BIND. Write SET(?variable := expression).";
      return assignmentFix(first, message).orElseGet(() -> first.error(message));
    }
    if (first.is("MINUS")) {
      return respell(first, first, "NOT");
    }
    if (first.is("{")) {
      return first.error(
          "SRL has no nested blocks, UNION or subqueries. Write one rule for each alternative.");
    }
    String word = first.value().toUpperCase(Locale.ROOT);
    return first.kind() == Kind.WORD && ADVICE.containsKey(word)
        ? first.error("SRL has no " + word + " here. " + ADVICE.get(word))
        : cursor.expected(expectation);
  }

  void refuseDataForGround() {
    if (cursor.at("DATA")) {
      throw respell(cursor.peek(), cursor.peek(), "GROUND");
    }
  }

  void refuseMissingWhere() {
    if (cursor.at("{")) {
      throw fix(cursor.peek(), cursor.peek(), "WHERE {", "A rule's body starts with WHERE.");
    }
  }

  void refuseExistsAfter(Token not) {
    if (cursor.at("EXISTS")) {
      throw respell(not, cursor.peek(), "NOT");
    }
  }

  /** Parses what follows SET, and recognises SPARQL's order or '=' if that fails. */
  Element orAssignmentFix(Token keyword, Supplier<Element> parser) {
    try {
      return parser.get();
    } catch (SqlibException failure) {
      throw assignmentFix(keyword, "An assignment is written SET(?variable := expression).")
          .orElse(failure);
    }
  }

  /** Parses what follows FILTER, and recognises EXISTS if that fails. */
  Expr orExistsFix(Token keyword, Supplier<Expr> parser) {
    try {
      return parser.get();
    } catch (SqlibException failure) {
      Ahead ahead = new Ahead(keyword);
      ahead.take();
      boolean parenthesised = ahead.accept("(");
      boolean negated = ahead.accept("NOT") || ahead.accept("!");
      if (ahead.accept("EXISTS") && ahead.at("{")) {
        String block = ahead.bracketed();
        if (!negated) {
          throw keyword.error("SRL has no FILTER EXISTS. Put its patterns in the body.");
        }
        if (!parenthesised || ahead.accept(")")) {
          throw fix(
              keyword,
              ahead.last,
              "NOT " + block,
              "SRL has no FILTER NOT EXISTS. Write NOT { ... }.");
        }
      }
      throw failure;
    }
  }

  private Optional<SqlibException> assignmentFix(Token keyword, String message) {
    Ahead ahead = new Ahead(keyword);
    ahead.take();
    if (!ahead.at("(")) {
      return Optional.empty();
    }
    List<Token> tokens = ahead.balanced();
    int count = tokens.size();
    if (count < 5 || !ahead.last.is(")")) {
      return Optional.empty();
    }
    Token target;
    String value;
    if (tokens.get(count - 3).is("AS") && !tokens.get(2).is(":=")) {
      target = tokens.get(count - 2);
      value = cursor.text(tokens.get(0).end(), tokens.get(count - 4).end());
    } else if (tokens.get(2).is("=") || (tokens.get(2).is(":=") && keyword.is("BIND"))) {
      target = tokens.get(1);
      value = cursor.text(tokens.get(2).end(), tokens.get(count - 2).end());
    } else {
      return Optional.empty();
    }
    String assignment =
        "SET(" + cursor.text(target.start(), target.end()) + " := " + value.strip() + ")";
    return target.kind() == Kind.VARIABLE
        ? Optional.of(fix(keyword, ahead.last, assignment, message))
        : Optional.empty();
  }

  private SqlibException respell(Token first, Token last, String spelling) {
    return fix(
        first,
        last,
        spelling,
        "SRL writes '" + cursor.text(first.start(), last.end()) + "' as '" + spelling + "'.");
  }

  private static SqlibException fix(Token first, Token last, String replacement, String message) {
    return first
        .error(message)
        .with(Fix.FIELD, new Fix("Use SRL's spelling", first.start(), last.end(), replacement));
  }

  /** A second reading of the text from some token, once an error is certain. */
  private final class Ahead {
    private final Lexer lexer;
    private Token next;
    private Token last;

    Ahead(Token from) {
      lexer = cursor.lexerAfter(from);
      next = from;
      last = from;
    }

    boolean at(String keywordOrSymbol) {
      return next.is(keywordOrSymbol);
    }

    boolean accept(String keywordOrSymbol) {
      boolean found = at(keywordOrSymbol);
      if (found) {
        take();
      }
      return found;
    }

    Token take() {
      last = next;
      next = lexer.next();
      return last;
    }

    /** The tokens from this opening bracket to its match, or to the end of the text. */
    List<Token> balanced() {
      String open = next.value();
      String close = open.equals("(") ? ")" : "}";
      List<Token> tokens = new ArrayList<>();
      int depth = 0;
      do {
        depth += at(open) ? 1 : at(close) ? -1 : 0;
        tokens.add(take());
      } while (depth > 0 && next.kind() != Kind.END);
      return tokens;
    }

    String bracketed() {
      int start = balanced().get(0).start();
      return cursor.text(start, last.end());
    }
  }
}
