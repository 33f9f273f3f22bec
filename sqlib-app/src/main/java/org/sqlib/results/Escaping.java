package org.sqlib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Which characters a syntax cannot hold as they are, and what it writes for them. */
final class Escaping {
  private static final int ASCII = 128;

  static final Escaping NONE = new Escaping(Map.of(), c -> false, Escaping::unlessSurrogate);
  static final Escaping CSV =
      new Escaping(Map.of('"', "\"\""), c -> false, Escaping::unlessSurrogate);

  /** Between the double quotes of JSON or Turtle. */
  static final Escaping QUOTED =
      new Escaping(
          Map.of('"', "\\\"", '\\', "\\\\", '\n', "\\n", '\r', "\\r", '\t', "\\t"),
          c -> c < ' ' || c == 0x7F,
          Escaping::unicode);

  /** Between the angle brackets of Turtle. */
  static final Escaping IRI =
      new Escaping(Map.of(), c -> c <= ' ' || "<>\"{}|^`\\".indexOf(c) >= 0, Escaping::unicode);

  /** In XML text or an attribute. */
  static final Escaping XML =
      new Escaping(
          Map.of(
              '&', "&amp;", '<', "&lt;", '>', "&gt;", '"', "&quot;", '\n', "&#10;", '\r', "&#13;",
              '\t', "&#9;"),
          c -> c < ' ',
          Escaping::refuse);

  private final byte[] needsEscape = new byte[ASCII];
  private final Map<Character, String> named;
  private final IntFunction<String> otherwise;

  private Escaping(
      Map<Character, String> named, IntPredicate special, IntFunction<String> otherwise) {
    this.named = named;
    this.otherwise = otherwise;
    for (char c = 0; c < ASCII; c++) {
      needsEscape[c] = (byte) (named.containsKey(c) || special.test(c) ? 1 : 0);
    }
  }

  /** Whether the character is one byte that stands for itself. */
  boolean isPlain(char character) {
    return unlessPlain(character) == 0;
  }

  /** Nearly every text is, so the loop has no early way out to slow it. */
  boolean isAllPlain(String text) {
    int special = 0;
    for (int i = 0; i < text.length(); i++) {
      special |= unlessPlain(text.charAt(i));
    }
    return special == 0;
  }

  /** Zero for a plain character, and some other number for the rest. */
  private int unlessPlain(char character) {
    return needsEscape[character & (needsEscape.length - 1)] | (character & -ASCII);
  }

  /** Whether a code point goes through {@link #escape} rather than straight into UTF-8. */
  static boolean needsCare(int codePoint) {
    return codePoint < ASCII
        || codePoint == 0xFFFE
        || codePoint == 0xFFFF
        || (codePoint <= Character.MAX_VALUE && Character.isSurrogate((char) codePoint));
  }

  byte[] escape(char character) {
    String text = isPlain(character) ? String.valueOf(character) : named.get(character);
    return (text == null ? otherwise.apply(character) : text).getBytes(UTF_8);
  }

  static String unicode(int character) {
    return "\\u" + HexFormat.of().withUpperCase().toHexDigits((char) character);
  }

  private static String unlessSurrogate(int character) {
    return Character.isSurrogate((char) character)
        ? refuse(character)
        : Character.toString(character);
  }

  private static String refuse(int character) {
    throw new SqlibException(
        ErrorCode.NOT_ACCEPTABLE,
        "The result holds the character U+%04X, which this format cannot. Ask for JSON or Turtle."
            .formatted(character));
  }
}
