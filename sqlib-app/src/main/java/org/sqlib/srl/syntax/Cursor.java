package org.sqlib.srl.syntax;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlib.limits.Depths;
import org.sqlib.limits.Headroom;
import org.sqlib.spi.SqlibException;

/** The parser's place in a text, one token ahead. */
final class Cursor {
  private static final int MAX_DEPTH = Depths.SRL;
  private static final int MAX_QUOTED = 40;

  private final String text;
  private final @Nullable String document;
  private final Lexer lexer;
  private Token next;
  private int depth;
  private int tokens;

  Cursor(String text, @Nullable String document) {
    this.text = text;
    this.document = document;
    lexer = new Lexer(text);
    next = lexer.next();
  }

  Token peek() {
    return next;
  }

  Token take() {
    Headroom.checkTokens(++tokens);
    Token taken = next;
    next = lexer.next();
    return taken;
  }

  boolean at(Token.Kind kind) {
    return next.kind() == kind;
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

  Token expect(String keywordOrSymbol) {
    if (!at(keywordOrSymbol)) {
      throw expected("'" + keywordOrSymbol + "'");
    }
    return take();
  }

  Token expect(Token.Kind kind, String description) {
    if (!at(kind)) {
      throw expected(description);
    }
    return take();
  }

  /** Parses something that may contain itself, keeping the Java stack shallow. */
  <T> T nested(Supplier<T> parser) {
    if (++depth > MAX_DEPTH) {
      throw next.error("This is nested more than " + MAX_DEPTH + " levels deep. Flatten it.");
    }
    T parsed = parser.get();
    depth--;
    return parsed;
  }

  Lexer lexerAfter(Token token) {
    return new Lexer(text, token);
  }

  Position position() {
    return new Position(document, next.line(), next.column());
  }

  String text(int from, int to) {
    return text.substring(from, to);
  }

  SqlibException expected(String what) {
    String written =
        text(
            next.start(),
            text.offsetByCodePoints(
                next.start(), Math.min(MAX_QUOTED, text.codePointCount(next.start(), next.end()))));
    String found = at(Token.Kind.END) ? "the end of the text." : "'" + written + "'.";
    String hint = at("<") ? " An IRI ends in '>' and cannot hold spaces, quotes or braces." : "";
    return next.error("Expected " + what + ", but found " + found + hint);
  }
}
