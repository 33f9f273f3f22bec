package org.sqlib.sparql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.sparql.core.Var;
import org.sqlib.limits.Depths;
import org.sqlib.sparql.Token.Kind;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** What the tokens alone say about a text, so it holds for vendor syntax too. */
final class Outline {
  static final int MAX_DEPTH = Depths.SPARQL;
  static final int MAX_SLOT_VARIABLES = 200;
  static final int MAX_VARIABLES = 2000;

  private static final Pattern NAMED_NUMBER = Pattern.compile("000(0|[1-9][0-9]{0,14})");
  private static final long FIRST_MARKER = 1L << 61;

  /** The author's text, without a byte order mark. */
  final String text;

  final List<Token> tokens;
  final List<Hole> holes = new ArrayList<>();
  final List<List<Var>> slots = new ArrayList<>();
  final Map<Set<Var>, Integer> slotByVariables = new HashMap<>();
  final Map<String, String> libraryPrefixes = new LinkedHashMap<>();
  final Map<String, String> declaredPrefixes = new LinkedHashMap<>();
  final List<String> warnings = new ArrayList<>();

  /** Whether the outermost query has an ORDER BY. */
  boolean ordered;

  Outline(String source, Map<String, String> availablePrefixes) {
    text = Lexer.withoutBom(source);
    tokens = Lexer.withoutComments(Lexer.tokens(text));
    checkSize();
    findHoles();
    findPrefixes(availablePrefixes);
    holes.sort(Hole.IN_TEXT_ORDER);
  }

  Token token(int index) {
    return Token.at(tokens, index);
  }

  /** The index of the first token after the prologue. */
  int bodyStart() {
    int index = 0;
    while (true) {
      if (token(index).is("PREFIX") || token(index).is("DEFINE")) {
        index += 3;
      } else if (token(index).is("BASE") || token(index).is("VERSION")) {
        index += 2;
      } else {
        return index;
      }
    }
  }

  <T extends Hole> List<T> holes(Class<T> type) {
    return holes.stream().filter(type::isInstance).map(type::cast).toList();
  }

  SqlibException errorAt(int offset, String detail) {
    return Lexer.errorAt(text, offset, detail);
  }

  /** Jena's time grows with the square of each of these. */
  private void checkSize() {
    Set<String> variables = new HashSet<>();
    int assignments = 0;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = token(index);
      if (token.kind() == Kind.VARIABLE) {
        variables.add(token.variable());
      }
      assignments += token.is("AS") ? 1 : 0;
      if (variables.size() > MAX_VARIABLES || assignments > MAX_VARIABLES) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE,
            "Use at most %1$d variables and %1$d assignments.".formatted(MAX_VARIABLES));
      }
      if (token.kind() == Kind.NUMBER || token(index + 1).is("^^")) {
        Terms.checkDigits(token.text());
      }
    }
  }

  private void findHoles() {
    Set<String> numbers = new HashSet<>();
    for (Token token : tokens) {
      if (token.kind() == Kind.NUMBER) {
        numbers.add(token.text().replaceFirst("^0+", ""));
      }
    }
    long marker = FIRST_MARKER;
    Deque<Boolean> inSubquery = new ArrayDeque<>();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = token(index);
      if (token.opens()) {
        inSubquery.push(token(index + 1).is("SELECT"));
        if (inSubquery.size() > MAX_DEPTH) {
          throw errorAt(token.start(), "Nest brackets at most " + MAX_DEPTH + " deep.");
        }
      } else if (token.closes()) {
        inSubquery.poll();
      } else if (token.is("ORDER")) {
        ordered |= inSubquery.isEmpty();
      } else if (token.is("VALUES")) {
        findSlot(index, inSubquery.isEmpty() || inSubquery.element());
      } else if (token.is("LIMIT") || token.is("OFFSET")) {
        do {
          marker++;
        } while (numbers.contains(Long.toString(marker)));
        findNumber(token, token(index + 1), inSubquery.isEmpty(), marker);
      }
    }
  }

  private void findNumber(Token keyword, Token digits, boolean outermost, long marker) {
    if (NAMED_NUMBER.matcher(digits.text()).matches()) {
      String name = digits.text().substring(3);
      NamedNumber number = new NamedNumber(name, Long.parseLong(name));
      holes.add(
          new Hole.Count(
              digits.start(), digits.end(), keyword.is("LIMIT"), outermost, number, marker));
    } else if (digits.text().startsWith("00")) {
      warnings.add(
          "%s %s is a fixed number. To make it a parameter, put exactly three zeros before it."
              .formatted(keyword.text(), digits.text()));
    }
  }

  private void findSlot(int keyword, boolean trailing) {
    int index = keyword + 1;
    boolean listed = token(index).is("(");
    index += listed ? 1 : 0;
    List<Var> variables = new ArrayList<>();
    while (token(index).kind() == Kind.VARIABLE) {
      variables.add(Var.alloc(token(index++).variable()));
    }
    if (variables.isEmpty() || (!listed && variables.size() > 1)) {
      return;
    }
    List<String> rest = new ArrayList<>(listed ? List.of(")", "{", "(") : List.of("{"));
    rest.addAll(Collections.nCopies(variables.size(), "UNDEF"));
    rest.addAll(listed ? List.of(")", "}") : List.of("}"));
    for (String expected : rest) {
      if (!token(index++).is(expected)) {
        return;
      }
    }
    int start = token(keyword).start();
    Set<Var> distinct = new HashSet<>(variables);
    if (distinct.size() < variables.size()) {
      throw errorAt(start, "This slot names a variable twice. Name each once.");
    }
    Integer slot = slotByVariables.get(distinct);
    if (slot == null) {
      slot = slots.size();
      slotByVariables.put(distinct, slot);
      slots.add(List.copyOf(variables));
      if (slots.stream().mapToInt(List::size).sum() > MAX_SLOT_VARIABLES) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE, "Use at most " + MAX_SLOT_VARIABLES + " variables in slots.");
      }
    }
    holes.add(new Hole.Values(start, token(index - 1).end(), slot, variables, trailing));
  }

  private void findPrefixes(Map<String, String> available) {
    for (int index = 0; index < tokens.size(); index++) {
      if (token(index).kind() != Kind.PREFIXED_NAME || token(index - 1).is("DEFINE")) {
        continue;
      }
      String prefix = token(index).prefix();
      String namespace = available.get(prefix);
      if (token(index - 1).is("PREFIX") && token(index + 1).kind() == Kind.IRI) {
        String iri = token(index + 1).text();
        declaredPrefixes.put(prefix, iri.substring(1, iri.length() - 1));
      } else if (namespace != null && !declaredPrefixes.containsKey(prefix)) {
        libraryPrefixes.put(prefix, namespace);
      }
    }
    libraryPrefixes.forEach(Outline::checkNamespace);
    if (!libraryPrefixes.isEmpty()) {
      int offset = declarationsOffset();
      holes.add(new Hole.Declarations(offset, offset, libraryPrefixes));
    }
  }

  private static void checkNamespace(String prefix, String namespace) {
    try {
      Terms.iri(namespace);
    } catch (SqlibException e) {
      throw e.in("The library's prefix " + prefix);
    }
  }

  /** Some servers want DEFINE, VERSION and BASE before any PREFIX. */
  private int declarationsOffset() {
    int index = 0;
    while (token(index).is("DEFINE") || token(index).is("VERSION") || token(index).is("BASE")) {
      index += token(index).is("DEFINE") ? 3 : 2;
    }
    return index == 0 ? 0 : token(index).start();
  }
}
