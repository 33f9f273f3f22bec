package org.sqlib.srl.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Token.Kind;

/** Lays SRL out. It changes only the space between tokens and the case of keywords. */
public final class SrlFormatter {
  private static final Set<String> DECLARATIONS = Set.of("PREFIX", "BASE", "VERSION", "IMPORTS");
  private static final Set<String> ITEMS = Set.of("RULE", "DATA");
  private static final Set<String> ELEMENTS = Set.of("FILTER", "NOT", "SET", "GROUP");
  private static final Set<String> OPENING = Set.of("{", "(", "[", "<<", "<<(", "{|");
  private static final Set<String> CLOSING = Set.of("}", ")", "]", ">>", ")>>", "|}");
  private static final Set<String> NOT_CALLS = Set.of("A", "IN", "TRUE", "FALSE");

  private final String text;
  private final StringBuilder out = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();
  private Token previous = new Token(Kind.END, "", 0, 0, 1, 1);
  private boolean continuesSubject;
  private boolean inElement;
  private boolean inGroup;
  private boolean endedElement;
  private boolean inDeclaration;

  private SrlFormatter(String text) {
    this.text = text;
  }

  /** Whether a text is meant as SRL rather than SPARQL, by its first keyword after the prologue. */
  public static boolean isSrl(String text) {
    Lexer lexer = new Lexer(text);
    try {
      Token token = lexer.next();
      while (token.is("PREFIX")
          || token.is("BASE")
          || token.is("VERSION")
          || token.kind() == Kind.PREFIXED_NAME
          || token.kind() == Kind.IRI
          || token.kind() == Kind.STRING) {
        token = lexer.next();
      }
      return token.is("IMPORTS") || ITEMS.contains(keyword(token));
    } catch (SqlibException notEvenTokens) {
      return false;
    }
  }

  /**
   * Formats a document, keeping its comments.
   *
   * @throws SqlibException with a line and column, if it does not parse
   */
  public static String format(String text) {
    SrlParser.parse(text, null);
    SrlFormatter formatter = new SrlFormatter(text);
    Lexer lexer = new Lexer(text);
    Token token;
    do {
      token = lexer.next();
      formatter.write(token);
    } while (token.kind() != Kind.END);
    return formatter.out.isEmpty() ? "" : formatter.out.toString().stripTrailing() + "\n";
  }

  private void write(Token token) {
    boolean startsElement = inBraces() && ELEMENTS.contains(keyword(token));
    boolean startsItem =
        open.isEmpty() && (ITEMS.contains(keyword(token)) || DECLARATIONS.contains(keyword(token)));
    continuesSubject &= !startsElement && !token.is("}");
    boolean blankLine = startsItem && (ITEMS.contains(keyword(token)) || !inDeclaration);

    // Between two tokens there are only spaces and comments. The first line is the previous
    // token's.
    String[] gap = text.substring(previous.end(), token.start()).split("\r\n|[\r\n]", -1);
    boolean commented = false;
    for (int line = 0; line < gap.length; line++) {
      int hash = gap[line].indexOf('#');
      if (hash < 0) {
        blankLine |= line > 0 && line < gap.length - 1;
        continue;
      }
      if (line > 0 || out.isEmpty()) {
        newLine(blankLine);
        blankLine = false;
      } else {
        out.append(' ');
      }
      out.append(gap[line].substring(hash).stripTrailing());
      commented = true;
    }

    boolean breaks = commented || startsItem || startsElement || startsLine(token, gap.length > 1);
    boolean closes = token.kind() == Kind.SYMBOL && CLOSING.contains(token.value());
    if (closes) {
      open.pop();
    }
    if (breaks) {
      newLine(blankLine && !closes && !previous.is("{"));
    } else if (!touches(token)) {
      out.append(' ');
    }
    out.append(spelling(token));
    track(token, startsItem, startsElement, closes);
  }

  private boolean startsLine(Token token, boolean authorBrokeLine) {
    if (!inBraces()) {
      return authorBrokeLine && !open.isEmpty();
    }
    if (token.is("}")) {
      return !previous.is("{");
    }
    return !token.is(".")
        && !token.is(";")
        && (endedElement || previous.is("{") || previous.is(".") || previous.is(";"));
  }

  /** Only tokens that cannot run into one another are put side by side. */
  private boolean touches(Token token) {
    if (previous.is("(")
        || token.is(")")
        || token.is(",")
        || token.kind() == Kind.LANGUAGE
        || token.is("^^")
        || previous.is("^^")
        || (previous.is("{") && token.is("}"))
        || (previous.is("[") && token.is("]"))) {
      return true;
    }
    if (token.is("(") && previous.kind() == Kind.WORD) {
      return !NOT_CALLS.contains(keyword(previous));
    }
    boolean isPathOrPrefixOperator =
        token.is("/")
            || previous.is("/")
            || previous.is("^")
            || previous.is("!")
            || previous.is("-")
            || previous.is("~");
    boolean isCall =
        inElement
            && token.is("(")
            && (previous.kind() == Kind.IRI || previous.kind() == Kind.PREFIXED_NAME);
    return previous.end() == token.start() && (isPathOrPrefixOperator || isCall);
  }

  private void track(Token token, boolean startsItem, boolean startsElement, boolean closes) {
    if (startsItem) {
      inDeclaration = DECLARATIONS.contains(keyword(token));
    }
    if (token.kind() == Kind.SYMBOL && OPENING.contains(token.value())) {
      // A GROUP's aggregates follow its block, and end it.
      boolean opensAggregates = inGroup && previous.is("}");
      inElement = opensAggregates || (inElement && !token.is("{"));
      inGroup &= !opensAggregates;
      open.push(token.value());
    } else if (inBraces() && (token.is(";") || token.is("."))) {
      continuesSubject = token.is(";");
    }
    endedElement = closes && inBraces() && (inElement || (token.is("}") && !inGroup));
    inGroup |= token.is("GROUP");
    inElement = startsElement || (inElement && !endedElement);
    previous = token;
  }

  private boolean inBraces() {
    return "{".equals(open.peek());
  }

  private void newLine(boolean blankBefore) {
    if (!out.isEmpty()) {
      out.append(blankBefore ? "\n\n" : "\n")
          .append("  ".repeat(open.size() + (continuesSubject ? 1 : 0)));
    }
  }

  private String spelling(Token token) {
    if (token.is("true") || token.is("false")) {
      return token.value().toLowerCase(Locale.ROOT);
    }
    String written = text.substring(token.start(), token.end());
    return token.kind() != Kind.WORD || written.matches("a|(?i:is|has|same).*")
        ? written
        : keyword(token);
  }

  private static String keyword(Token token) {
    return token.kind() == Kind.WORD ? token.value().toUpperCase(Locale.ROOT) : "";
  }
}
