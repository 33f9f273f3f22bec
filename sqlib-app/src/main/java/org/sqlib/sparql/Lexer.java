package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.jena.riot.system.RiotChars;
import org.sqlib.limits.Headroom;
import org.sqlib.sparql.Token.Kind;
import org.sqlib.spi.SqlibException;

/**
 * Splits SPARQL into tokens in linear time. Unlike a parser's own lexer it keeps comments and
 * offsets, and lets a vendor's additions through.
 */
public final class Lexer {
  private static final List<String> LONG_SYMBOLS =
      List.of("<<(", ")>>", "<<", ">>", "{|", "|}", "^^", "&&", "||", "!=", "<=", ">=");

  private final String text;
  private int at;

  /** No prefixed name starts before this offset, so {@code a.a.a…} is scanned once. */
  private int noPrefixBefore;

  private Lexer(String text) {
    this.text = text;
  }

  /** All tokens, comments included. */
  public static List<Token> tokens(String text) {
    int broken = firstBrokenPair(text);
    if (broken >= 0) {
      throw errorAt(text, broken, "This is half of a surrogate pair. Send whole characters.");
    }
    return new Lexer(text).readAll();
  }

  public static List<Token> withoutComments(List<Token> tokens) {
    return tokens.stream().filter(token -> token.kind() != Kind.COMMENT).toList();
  }

  static String withoutBom(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static SqlibException errorAt(String text, int offset, String detail) {
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < offset; i++) {
      if (text.charAt(i) == '\n' || (text.charAt(i) == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    return SqlibException.syntax(detail, line, offset - lineStart + 1);
  }

  static int firstBrokenPair(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          return i;
        }
        i++;
      }
    }
    return -1;
  }

  static boolean fitsInIri(char c) {
    return c > ' ' && "<>\"{}|^`".indexOf(c) < 0;
  }

  private List<Token> readAll() {
    List<Token> tokens = new ArrayList<>();
    while (at < text.length()) {
      Headroom.checkTokens(tokens.size());
      if (" \t\r\n\f".indexOf(peek(0)) >= 0) {
        at++;
      } else {
        int start = at;
        Kind kind = read();
        tokens.add(new Token(kind, text.substring(start, at), start));
      }
    }
    return tokens;
  }

  private Kind read() {
    char c = peek(0);
    if (c == '#') {
      while (at < text.length() && peek(0) != '\n' && peek(0) != '\r') {
        advance("\r\n");
      }
      return Kind.COMMENT;
    }
    if (c == '"' || c == '\'') {
      readString(c);
      return Kind.STRING;
    }
    if (c == '<' && readIri()) {
      return Kind.IRI;
    }
    if ((c == '?' || c == '$') && (isNameStart(peek(1)) || peek(1) == '_' || isDigit(peek(1)))) {
      do {
        at++;
      } while (isNamePart(peek(0)) && peek(0) != '-');
      return Kind.VARIABLE;
    }
    if (c == '@' && RiotChars.isA2Z(peek(1))) {
      do {
        at++;
      } while (RiotChars.isA2ZN(peek(0)) || peek(0) == '-');
      return Kind.TAG;
    }
    if (c == '_' && peek(1) == ':') {
      at = endOfName(at + 2);
      return Kind.BLANK_NODE;
    }
    if (readNumber()) {
      return Kind.NUMBER;
    }
    if (c == ':' || isNameStart(c)) {
      return readName();
    }
    if (c == '\\') {
      throw errorAt(
          text, at, "An escape belongs in a string or an IRI. Write the character itself.");
    }
    at +=
        LONG_SYMBOLS.stream()
            .filter(symbol -> text.startsWith(symbol, at))
            .findFirst()
            .map(String::length)
            .orElse(1);
    return Kind.SYMBOL;
  }

  private void readString(char quote) {
    int start = at;
    boolean isLong = peek(1) == quote && peek(2) == quote;
    String delimiter = String.valueOf(quote).repeat(isLong ? 3 : 1);
    String structural = quote + (isLong ? "\\" : "\\\r\n");
    at += delimiter.length();
    while (!text.startsWith(delimiter, at)) {
      if (at >= text.length() || (!isLong && (peek(0) == '\n' || peek(0) == '\r'))) {
        throw errorAt(text, start, "This string never ends. Close it with " + delimiter + ".");
      }
      if (peek(0) == '\\' && (peek(1) == '\\' || peek(1) == quote)) {
        at += 2;
      } else {
        advance(structural);
      }
    }
    at += delimiter.length();
  }

  private boolean readIri() {
    int end = at + 1;
    while (end < text.length() && fitsInIri(text.charAt(end))) {
      end++;
    }
    if (!text.startsWith(">", end)) {
      return false;
    }
    while (at <= end) {
      advance("<>\"{}|^`\\ \t\r\n\f");
    }
    return true;
  }

  /**
   * Steps over one character. SPARQL 1.1 expands code point escapes before it tokenises and 1.2
   * after, so an escape for a structural character would be a different query on different servers.
   */
  private void advance(String structural) {
    if (peek(0) == '\\' && (peek(1) == 'u' || peek(1) == 'U')) {
      int from = at + 2;
      int to = from + (peek(1) == 'u' ? 4 : 8);
      boolean isHex =
          to <= text.length() && text.substring(from, to).chars().allMatch(HexFormat::isHexDigit);
      if (peek(2) == 'u'
          || (isHex && structural.indexOf(HexFormat.fromHexDigits(text, from, to)) >= 0)) {
        throw errorAt(
            text,
            at,
            "Servers disagree on whether this escape ends the string, IRI or comment around it."
                + " In a string, write \\\", \\', \\\\ or \\n instead.");
      }
    }
    at++;
  }

  private boolean readNumber() {
    int start = peek(0) == '+' || peek(0) == '-' ? at + 1 : at;
    int whole = endOfDigits(start);
    int fraction = text.startsWith(".", whole) ? endOfDigits(whole + 1) : whole;
    boolean hasFraction = fraction > whole + 1;
    if (whole == start && !hasFraction) {
      return false;
    }
    at = fraction;
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at = endOfDigits(at + 1 + sign);
    } else if (!hasFraction) {
      at = whole;
    }
    return true;
  }

  private Kind readName() {
    if (at >= noPrefixBefore) {
      int end = endOfName(at);
      if (text.startsWith(":", end)) {
        at = end + 1;
        readLocalName();
        return Kind.PREFIXED_NAME;
      }
      noPrefixBefore = end;
    }
    int start = at;
    while (isNameStart(peek(0)) || peek(0) == '_') {
      at++;
    }
    // Only hash functions have digits in their names: LIMIT10 is two tokens.
    String word = text.substring(start, at);
    if (word.equalsIgnoreCase("MD") || word.equalsIgnoreCase("SHA")) {
      at = endOfDigits(at);
    }
    return Kind.WORD;
  }

  private void readLocalName() {
    int start = at;
    int end = at;
    while (true) {
      char c = peek(0);
      if (c == '\\' && "_~.-!$&'()*+,;=/?#@%".indexOf(peek(1)) >= 0) {
        at += 2;
        end = at;
      } else if (c == ':' || c == '%' || (isNamePart(c) && (c != '-' || at > start))) {
        end = ++at;
      } else if (c == '.' && at > start) {
        at++;
      } else {
        at = end;
        return;
      }
    }
  }

  /** A name may hold dots, but not end with one. */
  private int endOfName(int from) {
    int end = from;
    for (int i = from; i < text.length(); i++) {
      if (isNamePart(text.charAt(i))) {
        end = i + 1;
      } else if (text.charAt(i) != '.') {
        break;
      }
    }
    return end;
  }

  private int endOfDigits(int from) {
    int end = from;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isNameStart(char c) {
    return RiotChars.isPNCharsBase(c) || Character.isSurrogate(c);
  }

  private static boolean isNamePart(char c) {
    return RiotChars.isPNChars(c) || Character.isSurrogate(c);
  }
}
