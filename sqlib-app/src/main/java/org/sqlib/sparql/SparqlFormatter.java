package org.sqlib.sparql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.jena.sys.JenaSystem;
import org.sqlib.sparql.Token.Kind;

/**
 * Lays SPARQL out. It changes only the space between tokens and the case of keywords, so comments,
 * slots and named numbers stay, and so does the meaning.
 */
public final class SparqlFormatter {
  static {
    JenaSystem.init();
  }

  private static final String INDENT = "  ";
  private static final Set<String> LINE_STARTERS =
      Set.of(
          "PREFIX",
          "BASE",
          "VERSION",
          "SELECT",
          "CONSTRUCT",
          "DESCRIBE",
          "ASK",
          "FROM",
          "WHERE",
          "GROUP",
          "HAVING",
          "ORDER",
          "LIMIT",
          "OFFSET",
          "VALUES",
          "OPTIONAL",
          "MINUS",
          "FILTER",
          "BIND",
          "SERVICE",
          "INSERT",
          "DELETE",
          "WITH",
          "USING");
  private static final Set<String> SPACED_FROM_PARENTHESIS =
      Set.of("SELECT", "DISTINCT", "REDUCED", "VALUES", "BY", "HAVING", "IN", "A", "TRUE", "FALSE");
  private static final Set<String> PATH_MODIFIERS = Set.of("*", "+", "?");

  /** What a pair of brackets holds. */
  private enum Block {
    CLAUSES,
    PATTERNS,
    ROWS,
    INLINE
  }

  private final String text;
  private final List<Token> tokens;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Block> blocks = new ArrayDeque<>(List.of(Block.CLAUSES));
  private final Deque<Integer> indents = new ArrayDeque<>(List.of(0));
  private Token previous = Token.at(List.of(), 0);
  private int lineIndent;
  private boolean continuesSubject;
  private boolean awaitsRows;
  private boolean closedBlock;
  private boolean closedCondition;
  private boolean inCondition;
  private boolean inPrologue;

  private SparqlFormatter(String text) {
    this.text = text;
    tokens = Lexer.tokens(text);
  }

  /**
   * Formats a query or an update, whose prefixes need not be declared.
   *
   * @throws org.sqlib.spi.SqlibException with a line and column, if it does not parse
   */
  public static String format(String code) {
    SparqlFormatter formatter = new SparqlFormatter(Lexer.withoutBom(code));
    formatter.checkSyntax();
    for (int index = 0; index < formatter.tokens.size(); index++) {
      formatter.write(index);
    }
    return formatter.out.append('\n').toString();
  }

  private void checkSyntax() {
    Map<String, String> prefixes = new HashMap<>();
    for (Token token : tokens) {
      if (token.kind() == Kind.PREFIXED_NAME) {
        prefixes.putIfAbsent(token.prefix(), "urn:prefix:" + prefixes.size() + ":");
      }
    }
    Outline outline = new Outline(text, Map.of());
    if (Analysis.isUpdate(outline)) {
      Parsed.update(text, prefixes);
    } else {
      Parsed.query(text, prefixes);
    }
  }

  private void write(int index) {
    Token token = tokens.get(index);
    Token before = Token.at(tokens, index - 1);
    long lineBreaks = (text.substring(before.end(), token.start()) + ".").lines().count() - 1;
    if (token.kind() == Kind.COMMENT) {
      if (lineBreaks > 0) {
        newLine(lineBreaks > 1, currentIndent());
      } else if (index > 0) {
        out.append(' ');
      }
      out.append(token.text().stripTrailing());
      return;
    }
    boolean afterComment = before.kind() == Kind.COMMENT;
    boolean closesBlock = token.is("}") && blocks.element() != Block.INLINE;
    if (closesBlock || isStructural(token)) {
      continuesSubject = false;
    }
    if (closesBlock && (afterComment || !previous.is("{"))) {
      newLine(false, indents.element() - 1);
    } else if (afterComment || (!closesBlock && startsLine(token, lineBreaks > 0))) {
      boolean leavesPrologue =
          inPrologue && isStructural(token) && !declares(token) && !afterComment;
      newLine(lineBreaks > 1 || leavesPrologue, currentIndent() - (token.closes() ? 1 : 0));
    } else if (index > 0 && !touches(token, before.end() == token.start())) {
      out.append(' ');
    }
    out.append(spelling(token));
    track(token, index);
  }

  private boolean startsLine(Token token, boolean authorBrokeLine) {
    Block block = blocks.element();
    if (block == Block.INLINE || block == Block.ROWS) {
      return authorBrokeLine || (block == Block.ROWS && previous.is("{"));
    }
    if (token.is("WHERE")) {
      return !previous.is("DELETE") && !previous.is("CONSTRUCT") && !previous.is("ASK");
    }
    if (token.is(".") || token.is("UNION") || token.is(";")) {
      return false;
    }
    return isStructural(token)
        || previous.is("{")
        || previous.is(".")
        || previous.is(";")
        || closedBlock
        || closedCondition
        || (inPrologue && previous.kind() == Kind.IRI)
        || (block == Block.PATTERNS && token.is("GRAPH"))
        || (block == Block.CLAUSES && authorBrokeLine && !token.is("{"));
  }

  /** Only tokens that cannot run into one another are put side by side. */
  private boolean touches(Token token, boolean touched) {
    if (token.kind() == Kind.TAG || token.is("^^") || previous.is("^^")) {
      return true;
    }
    if (previous.is("<") || previous.is("<<") || previous.is("<=")) {
      return false;
    }
    if (previous.is("(") || token.is(")") || token.is(",")) {
      return true;
    }
    if ((previous.is("{") && token.is("}")) || (previous.is("[") && token.is("]"))) {
      return true;
    }
    if (token.is("(") && previous.kind() == Kind.WORD) {
      return !SPACED_FROM_PARENTHESIS.contains(previous.text().toUpperCase(Locale.ROOT));
    }
    boolean inPath =
        token.is("/") || previous.is("/") || token.is("|") || previous.is("|") || previous.is("^");
    boolean modifiesPath =
        PATH_MODIFIERS.contains(token.text())
            && (previous.namesIri() || previous.is(")") || previous.is("a"));
    boolean isUnary = previous.is("!") || previous.is("-");
    return touched && (inPath || modifiesPath || isUnary || (token.is("(") && previous.namesIri()));
  }

  private void track(Token token, int index) {
    closedBlock = false;
    closedCondition = false;
    if (token.opens()) {
      blocks.push(token.is("{") ? blockAt(index) : Block.INLINE);
      indents.push(lineIndent + 1);
      awaitsRows &= !token.is("{");
    } else if (token.closes() && blocks.size() > 1) {
      blocks.pop();
      indents.pop();
      boolean amongPatterns = blocks.element() == Block.PATTERNS;
      closedBlock = token.is("}") && amongPatterns;
      closedCondition = inCondition && amongPatterns && token.is(")");
      inCondition &= !closedBlock && !closedCondition;
    } else if (blocks.element() == Block.PATTERNS && (token.is(";") || token.is("."))) {
      continuesSubject = token.is(";");
    } else if (isStructural(token)) {
      awaitsRows = token.is("VALUES");
      inCondition = token.is("FILTER") || token.is("BIND");
      inPrologue = declares(token);
    } else if (token.kind() == Kind.WORD) {
      inPrologue = false;
    }
    previous = token;
  }

  private Block blockAt(int index) {
    if (awaitsRows) {
      // Rows keep the author's lines, which keeps a slot on one.
      int end = index;
      while (end < tokens.size() - 1 && !tokens.get(end).is("}")) {
        end++;
      }
      String rows = text.substring(tokens.get(index).start(), tokens.get(end).end());
      return rows.lines().count() > 1 ? Block.ROWS : Block.INLINE;
    }
    int first = index + 1;
    while (Token.at(tokens, first).kind() == Kind.COMMENT) {
      first++;
    }
    return Token.at(tokens, first).is("SELECT") ? Block.CLAUSES : Block.PATTERNS;
  }

  private int currentIndent() {
    return indents.element() + (continuesSubject && blocks.element() == Block.PATTERNS ? 1 : 0);
  }

  private void newLine(boolean blankBefore, int indent) {
    if (!out.isEmpty()) {
      lineIndent = Math.max(0, indent);
      out.append(blankBefore ? "\n\n" : "\n").append(INDENT.repeat(lineIndent));
    }
  }

  private static boolean isStructural(Token token) {
    return token.kind() == Kind.WORD
        && LINE_STARTERS.contains(token.text().toUpperCase(Locale.ROOT));
  }

  private static boolean declares(Token token) {
    return token.is("PREFIX") || token.is("BASE") || token.is("VERSION");
  }

  private static String spelling(Token token) {
    String word = token.text();
    if (token.kind() != Kind.WORD || word.equals("a")) {
      return word;
    }
    if (token.is("true") || token.is("false")) {
      return word.toLowerCase(Locale.ROOT);
    }
    boolean isCamelCase = word.matches("(?i)(is|has|same|langM).*");
    return isCamelCase ? word : word.toUpperCase(Locale.ROOT);
  }
}
