package org.sqlib.srl.syntax;

import com.google.common.base.Ascii;
import org.sqlib.spi.SqlibException;

/**
 * A token, which spans the offsets from {@code start} to before {@code end}.
 *
 * @param value without its delimiters, and with its escapes undone
 */
record Token(Kind kind, String value, int start, int end, int line, int column) {
  enum Kind {
    IRI,
    PREFIXED_NAME,
    VARIABLE,
    BLANK_NODE,
    STRING,
    LANGUAGE,
    NUMBER,
    WORD,
    SYMBOL,
    END
  }

  boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && Ascii.equalsIgnoreCase(value, keywordOrSymbol);
  }

  SqlibException error(String message) {
    return SqlibException.syntax(message, line, column);
  }
}
