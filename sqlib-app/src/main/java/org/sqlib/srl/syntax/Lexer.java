package org.sqlib.srl.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.riot.system.RiotChars;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Token.Kind;

/** Splits SRL into tokens, strictly and by longest match. Comments lie between the tokens. */
final class Lexer {
  /** Longer ones first. */
  private static final List<String> SYMBOLS =
      List.of(
          "<<( )>> << >> {| |} := ^^ || && != <= >= { } ( ) [ ] . ; , ~ ^ / * + - ! = < > | ?"
              .split(" "));

  private static final Pattern NUMBER =
      Pattern.compile(
          "[+-]?(?:(?:\\d++\\.\\d*+|\\.\\d++|\\d++)[eE][+-]?\\d++|\\d*+\\.\\d++|\\d++)");
  private static final Pattern LANGUAGE =
      Pattern.compile("@[a-zA-Z]++(?:-[a-zA-Z0-9]++)*+(?:--[a-zA-Z]++)?");
  private static final Pattern HEX_DIGITS = Pattern.compile("[0-9A-Fa-f]*");
  private static final String NOT_IN_IRI = "<>\"{}|^`\\";
  private static final char BYTE_ORDER_MARK = '\ufeff';

  /** Parsing a number takes time that grows with the square of its length. */
  private static final int MAX_NUMBER_LENGTH = 10_000;

  private final String text;
  private int at;

  /** Line breaks have been counted up to here. */
  private int counted;

  private int line = 1;
  private int lineStart;
  private int nameEnd;

  Lexer(String text) {
    this.text = text;
    at = charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    lineStart = at;
  }

  /** Resumes after a token of the same text. */
  Lexer(String text, Token previous) {
    this.text = text;
    at = previous.end();
    counted = previous.start();
    line = previous.line();
    lineStart = previous.start() - previous.column() + 1;
  }

  Token next() {
    skipSpaceAndComments();
    int start = at;
    if (at == text.length()) {
      return token(Kind.END, "", start);
    }
    int first = text.codePointAt(at);
    if (first == '"' || first == '\'') {
      return token(Kind.STRING, string(), start);
    }
    if (first == '<' && atIri()) {
      return token(Kind.IRI, iri(), start);
    }
    if ((first == '?' || first == '$') && RiotChars.isPNChars_U_N(charAt(at + 1))) {
      at = skip(at + 1, c -> c != '-' && RiotChars.isPNChars(c));
      return token(Kind.VARIABLE, text.substring(start + 1, at), start);
    }
    if (text.startsWith("_:", at) && RiotChars.isPNChars_U_N(charAt(at + 2))) {
      at = endOfName(at + 2);
      return token(Kind.BLANK_NODE, text.substring(start + 2, at), start);
    }
    if (first == '@' && accept(LANGUAGE)) {
      return token(Kind.LANGUAGE, text.substring(start + 1, at), start);
    }
    if ("0123456789+-.".indexOf(first) >= 0
        && (first != '.' || RiotChars.isDigit(charAt(at + 1)))
        && accept(NUMBER)) {
      if (at - start > MAX_NUMBER_LENGTH) {
        throw error("A number may have at most " + MAX_NUMBER_LENGTH + " digits.", start);
      }
      return token(Kind.NUMBER, text.substring(start, at), start);
    }
    if (RiotChars.isPNCharsBase(first) || (first == ':' && charAt(at + 1) != '=')) {
      return nameOrWord(start);
    }
    return symbol(start);
  }

  private Token symbol(int start) {
    for (String symbol : SYMBOLS) {
      if (symbol.charAt(0) == text.charAt(at) && text.startsWith(symbol, at)) {
        at += symbol.length();
        return token(Kind.SYMBOL, symbol, start);
      }
    }
    int character = text.codePointAt(at);
    String name = Objects.requireNonNullElse(Character.getName(character), "unassigned");
    throw error(
        "The character U+%04X (%s) cannot stand here."
            .formatted(character, name.toLowerCase(Locale.ROOT)),
        at);
  }

  private Token nameOrWord(int start) {
    // Measured only once, so that a run such as a.a.a... takes linear time.
    nameEnd = start < nameEnd ? nameEnd : endOfName(start);
    int end = nameEnd;
    if (charAt(end) != ':') {
      // A keyword is ASCII, and may touch a number, as in "a-1".
      int keywordEnd = skip(start, c -> RiotChars.isA2ZN(c) || c == '_');
      at = keywordEnd > start ? keywordEnd : end;
      return token(Kind.WORD, text.substring(start, at), start);
    }
    at = end + 1;
    StringBuilder name = new StringBuilder().append(text, start, at);
    int length = name.length();
    for (int next = at; ; ) {
      int character = charAt(next);
      if (character == '\\'
          && next + 1 < text.length()
          && RiotChars.isPN_LOCAL_ESC(text.charAt(next + 1))) {
        name.append(text.charAt(next + 1));
        next += 2;
      } else if (character == ':'
          || (character == '%'
              && RiotChars.isHexChar(charAt(next + 1))
              && RiotChars.isHexChar(charAt(next + 2)))
          || (next == end + 1
              ? RiotChars.isPNChars_U_N(character)
              : character == '.' || RiotChars.isPNChars(character))) {
        name.appendCodePoint(character);
        next += Character.charCount(character);
      } else {
        return token(Kind.PREFIXED_NAME, name.substring(0, length), start);
      }
      if (character != '.') {
        at = next;
        length = name.length();
      }
    }
  }

  /** The end of a run of name characters, which may hold full stops but not end in one. */
  private int endOfName(int from) {
    int end = skip(from, c -> c == '.' || RiotChars.isPNChars(c));
    while (end > from && text.charAt(end - 1) == '.') {
      end--;
    }
    return end;
  }

  private boolean atIri() {
    return charAt(skip(at + 1, c -> c == '\\' || isIriCharacter(c))) == '>';
  }

  private static boolean isIriCharacter(int character) {
    return character > ' ' && NOT_IN_IRI.indexOf(character) < 0;
  }

  private String iri() {
    StringBuilder iri = new StringBuilder();
    for (at++; text.charAt(at) != '>'; ) {
      int start = at;
      int character = text.charAt(at) == '\\' ? unicodeEscape() : text.charAt(at++);
      if (!isIriCharacter(character)) {
        throw error("An IRI cannot hold this character, even escaped. Percent-encode it.", start);
      }
      iri.appendCodePoint(character);
    }
    at++;
    return iri.toString();
  }

  private String string() {
    int start = at;
    String quote = text.substring(at, at + 1);
    boolean isLong = text.startsWith(quote.repeat(3), at);
    String delimiter = isLong ? quote.repeat(3) : quote;
    StringBuilder value = new StringBuilder();
    for (at += delimiter.length(); !text.startsWith(delimiter, at); ) {
      if (at == text.length() || (!isLong && RiotChars.isNewlineChar(text.charAt(at)))) {
        throw error("This string is never closed. End it with " + delimiter + ".", start);
      }
      value.appendCodePoint(text.charAt(at) == '\\' ? stringEscape() : text.charAt(at++));
    }
    at += delimiter.length();
    return value.toString();
  }

  private int stringEscape() {
    int letter = "tbnrf\"'\\".indexOf(charAt(at + 1));
    if (letter < 0) {
      return unicodeEscape();
    }
    at += 2;
    return "\t\b\n\r\f\"'\\".charAt(letter);
  }

  private int unicodeEscape() {
    int digits = charAt(at + 1) == 'u' ? 4 : charAt(at + 1) == 'U' ? 8 : 0;
    int end = at + 2 + digits;
    if (digits == 0
        || end > text.length()
        || !HEX_DIGITS.matcher(text).region(at + 2, end).matches()) {
      throw error("This is not a valid escape. In a string, a backslash is written \\\\.", at);
    }
    long character = Long.parseLong(text, at + 2, end, 16);
    if (character > Character.MAX_CODE_POINT
        || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
      throw error(
          "This escape is not a character. Write one beyond U+FFFF as \\U and eight digits.", at);
    }
    at = end;
    return (int) character;
  }

  private void skipSpaceAndComments() {
    at = skip(at, Lexer::isSpace);
    while (charAt(at) == '#') {
      at = skip(skip(at, c -> !RiotChars.isNewlineChar(c)), Lexer::isSpace);
    }
  }

  private static boolean isSpace(int character) {
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
  }

  private int skip(int from, IntPredicate skipped) {
    int end = from;
    while (end < text.length() && skipped.test(text.codePointAt(end))) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }

  private boolean accept(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    boolean found = matcher.lookingAt();
    at = found ? matcher.end() : at;
    return found;
  }

  /** The code point at an offset, or -1 past the end. */
  private int charAt(int offset) {
    return offset < text.length() ? text.codePointAt(offset) : -1;
  }

  private Token token(Kind kind, String value, int start) {
    countLinesTo(start);
    return new Token(kind, value, start, at, line, start - lineStart + 1);
  }

  private SqlibException error(String message, int offset) {
    countLinesTo(offset);
    return SqlibException.syntax(message, line, offset - lineStart + 1L);
  }

  private void countLinesTo(int offset) {
    for (; counted < offset; counted++) {
      char character = text.charAt(counted);
      if (character == '\n' || (character == '\r' && charAt(counted + 1) != '\n')) {
        line++;
        lineStart = counted + 1;
      }
    }
  }
}
