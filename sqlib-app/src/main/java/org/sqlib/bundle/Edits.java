package org.sqlib.bundle;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.sqlib.sparql.Lexer;
import org.sqlib.sparql.Token;

/** Changes to a SPARQL text, made by token so that its comments and layout stay. */
final class Edits {
  private record Edit(int start, int end, String replacement) {}

  private final String text;
  private final List<Token> tokens;
  private final int[] partners;
  private final List<Edit> edits = new ArrayList<>();

  Edits(String text) {
    this.text = text;
    tokens = Lexer.withoutComments(Lexer.tokens(text));
    partners = new int[tokens.size()];
    List<Integer> open = new ArrayList<>();
    for (int index = 0; index < tokens.size(); index++) {
      partners[index] = tokens.size();
      if (token(index).opens()) {
        open.add(index);
      } else if (token(index).closes() && !open.isEmpty()) {
        partners[open.remove(open.size() - 1)] = index;
      }
    }
  }

  int size() {
    return tokens.size();
  }

  Token token(int index) {
    return Token.at(tokens, index);
  }

  /** The index of the bracket that closes this one; {@link #size} if none does. */
  int closing(int opening) {
    return partners[opening];
  }

  /** The index after this token or, if it is a bracket, after all that it encloses. */
  int skip(int index) {
    return (token(index).opens() ? closing(index) : index) + 1;
  }

  /** From the first token to the last, both included. */
  String between(int first, int last) {
    return text.substring(token(first).start(), token(last).end());
  }

  void replace(int first, int last, String replacement) {
    edits.add(new Edit(token(first).start(), token(last).end(), replacement));
  }

  void insertAfter(int index, String addition) {
    edits.add(new Edit(token(index).end(), token(index).end(), addition));
  }

  String apply() {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Edit edit : edits) {
      result.append(text, done, edit.start()).append(edit.replacement());
      done = edit.end();
    }
    return result.append(text, done, text.length()).toString();
  }
}
