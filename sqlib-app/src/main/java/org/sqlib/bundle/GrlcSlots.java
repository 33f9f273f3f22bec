package org.sqlib.bundle;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sqlib.limits.Depths;
import org.sqlib.sparql.Token;
import org.sqlib.spi.SqlibException;

/**
 * Gives a grlc query slots. grlc writes a value over every occurrence of its variable, whatever the
 * scope, so here every group that mentions the variable starts with a slot for it.
 */
final class GrlcSlots {
  private static final List<String> AGGREGATES =
      List.of("COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT");
  private static final List<String> BEFORE_TEMPLATE = List.of("CONSTRUCT", "INSERT", "DELETE");
  private static final int MAX_DEPTH = Depths.SPARQL;

  private final Edits text;
  private final Map<String, GrlcParameter> parameters = new LinkedHashMap<>();
  private final Map<Integer, Set<String>> slotsByBrace = new LinkedHashMap<>();
  private final Set<String> sampled = new HashSet<>();

  GrlcSlots(String query) {
    text = new Edits(withLongForms(query));
    int start = 0;
    for (int index = 0; index <= text.size(); index = text.skip(index)) {
      if (index == text.size() || text.token(index).is(";")) {
        operation(start, index, 0);
        start = index + 1;
      }
    }
    slotsByBrace.forEach(
        (brace, variables) ->
            text.insertAfter(
                brace,
                variables.stream()
                    .map(variable -> " VALUES ?" + variable + " { UNDEF }")
                    .collect(Collectors.joining("", "", " "))));
  }

  String text() {
    return text.apply();
  }

  List<GrlcParameter> parameters() {
    return List.copyOf(parameters.values());
  }

  /** Whether the value is read after grouping, where a list of values would have no meaning. */
  boolean needsOneValue(GrlcParameter parameter) {
    return sampled.contains(parameter.variable());
  }

  /** The short forms have no pattern that a slot could stand in. */
  private static String withLongForms(String query) {
    Edits text = new Edits(query);
    for (int index = 0; index < text.size(); index = text.skip(index)) {
      boolean data = text.token(index + 1).is("DATA");
      if (text.token(index).is("DESCRIBE")
          && IntStream.range(index, text.size()).noneMatch(at -> text.token(at).is("{"))
          && text.token(text.size() - 1).kind() == Token.Kind.VARIABLE) {
        text.insertAfter(text.size() - 1, " WHERE {}");
        break;
      }
      if (!isAny(text.token(index), BEFORE_TEMPLATE)
          || !(data || text.token(index + 1).is("WHERE"))
          || !text.token(index + 2).is("{")) {
        continue;
      }
      int close = text.closing(index + 2);
      if (close < text.size()
          && IntStream.range(index, close).anyMatch(at -> parameterAt(text, at).isPresent())) {
        String block = text.between(index + 2, close);
        text.replace(index + 1, close, block + "\nWHERE " + (data ? "{}" : block));
      }
    }
    return text.apply();
  }

  /** A query, a subquery or one operation of an update: its clauses all rest on its WHERE. */
  private void operation(int start, int end, int depth) {
    int where = start;
    while (where < end && !(text.token(where).is("{") && !isTemplate(where))) {
      where = text.skip(where);
    }
    if (where >= end) {
      if (IntStream.range(start, end).anyMatch(at -> parameterAt(text, at).isPresent())) {
        throw SqlibException.invalid("A parameter needs a pattern to stand in. Add WHERE { }.");
      }
      return;
    }
    group(where, depth);
    clauses(start, end, where, depth);
  }

  private void clauses(int start, int end, int where, int depth) {
    Set<String> groupKeys = new HashSet<>();
    List<Integer> afterGrouping = new ArrayList<>();
    boolean grouped = false;
    boolean inGroupBy = false;
    int aggregateEnd = -1;
    for (int index = start; index < end; index++) {
      Token token = text.token(index);
      if (index == where) {
        index = text.closing(where);
      } else if (token.is("{") && text.token(index - 1).is("EXISTS")) {
        group(index, depth);
        index = text.closing(index);
      } else if (isAny(token, AGGREGATES) && text.token(index + 1).is("(")) {
        grouped = true;
        aggregateEnd = text.closing(index + 1);
      } else if (token.is("GROUP") || token.is("HAVING") || token.is("ORDER")) {
        inGroupBy = token.is("GROUP");
        grouped |= inGroupBy;
      } else if (use(index, where) && index > aggregateEnd) {
        if (inGroupBy) {
          groupKeys.add(token.variable());
        } else {
          afterGrouping.add(index);
        }
      }
    }
    for (int index : afterGrouping) {
      Token variable = text.token(index);
      if (grouped && !groupKeys.contains(variable.variable())) {
        sampled.add(variable.variable());
        text.replace(index, index, "SAMPLE(" + variable.text() + ")");
      }
    }
  }

  private void group(int brace, int depth) {
    if (depth > MAX_DEPTH) {
      throw SqlibException.invalid("Nest brackets at most " + MAX_DEPTH + " deep.");
    }
    int end = text.closing(brace);
    if (text.token(brace + 1).is("SELECT")) {
      operation(brace + 1, end, depth + 1);
      return;
    }
    for (int index = brace + 1; index < end; index++) {
      if (text.token(index).is("{")) {
        if (text.token(index - 2).is("VALUES")
            && !variablesBetween(index, text.closing(index)).isEmpty()) {
          throw SqlibException.invalid("A parameter cannot stand in VALUES. Write BIND(… AS …).");
        }
        if (text.token(index - 1).is("MINUS")) {
          requireSharedVariable(brace, index);
        }
        group(index, depth + 1);
        index = text.closing(index);
      } else {
        use(index, brace);
      }
    }
  }

  /** A MINUS that shares only a parameter would start to remove rows once that is a variable. */
  private void requireSharedVariable(int group, int minus) {
    Set<String> shared = variablesBetween(minus, text.closing(minus));
    shared.retainAll(variablesBetween(group, minus));
    if (!shared.isEmpty() && shared.stream().allMatch(name -> GrlcParameter.of(name).isPresent())) {
      throw SqlibException.invalid(
          "A MINUS shares only a parameter with what it follows, so in grlc it removes nothing."
              + " Delete it, or write FILTER NOT EXISTS.");
    }
  }

  private Set<String> variablesBetween(int start, int end) {
    return IntStream.range(start, end)
        .mapToObj(text::token)
        .filter(token -> token.kind() == Token.Kind.VARIABLE)
        .map(Token::variable)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** If the token is a parameter, gives it a slot in the group that starts at the brace. */
  private boolean use(int index, int brace) {
    GrlcParameter parameter = parameterAt(text, index).orElse(null);
    if (parameter == null) {
      return false;
    }
    if (text.token(index - 1).is("SERVICE") || text.token(index - 1).is("SILENT")) {
      throw SqlibException.invalid(
          "A caller may not choose a SERVICE's endpoint. Write it in place of ?"
              + parameter.variable()
              + ".");
    }
    if (isAny(
        text.token(index - 1), List.of("FROM", "NAMED", "LIMIT", "OFFSET", "WITH", "USING"))) {
      throw SqlibException.invalid(
          "?%s stands where SPARQL allows no variable. Use GRAPH ?%1$s { }, or 'pagination'."
              .formatted(parameter.variable()));
    }
    parameters.putIfAbsent(parameter.variable(), parameter);
    slotsByBrace.computeIfAbsent(brace, unused -> new LinkedHashSet<>()).add(parameter.variable());
    return true;
  }

  private boolean isTemplate(int brace) {
    return isAny(text.token(brace - 1), BEFORE_TEMPLATE);
  }

  private static Optional<GrlcParameter> parameterAt(Edits text, int index) {
    Token token = text.token(index);
    return token.kind() == Token.Kind.VARIABLE
        ? GrlcParameter.of(token.variable())
        : Optional.empty();
  }

  private static boolean isAny(Token token, List<String> keywords) {
    return keywords.stream().anyMatch(token::is);
  }
}
