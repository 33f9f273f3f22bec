package org.sqlib.sparql;

import java.util.List;

/** A piece of SPARQL text, and where it starts. */
public record Token(Kind kind, String text, int start) {
  public enum Kind {
    WORD,
    VARIABLE,
    IRI,
    PREFIXED_NAME,
    BLANK_NODE,
    STRING,
    TAG,
    NUMBER,
    SYMBOL,
    COMMENT
  }

  private static final Token NONE = new Token(Kind.SYMBOL, "", 0);

  /** Past either end of the list, a token that matches nothing. */
  public static Token at(List<Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
  }

  public int end() {
    return start + text.length();
  }

  public boolean is(String keywordOrSymbol) {
    return text.equalsIgnoreCase(keywordOrSymbol);
  }

  boolean namesIri() {
    return kind == Kind.IRI || kind == Kind.PREFIXED_NAME;
  }

  public boolean opens() {
    return kind == Kind.SYMBOL
        && (is("{") || is("(") || is("[") || is("<<") || is("<<(") || is("{|"));
  }

  public boolean closes() {
    return kind == Kind.SYMBOL
        && (is("}") || is(")") || is("]") || is(">>") || is(")>>") || is("|}"));
  }

  public String variable() {
    return text.substring(1);
  }

  String prefix() {
    return text.substring(0, text.indexOf(':'));
  }
}
