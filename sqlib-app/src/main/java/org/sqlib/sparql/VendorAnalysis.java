package org.sqlib.sparql;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.Var;
import org.sqlib.sparql.Token.Kind;

/** The little that can be said of a text that only its own server can parse. */
final class VendorAnalysis {
  private static final List<QueryType> FORMS =
      List.of(QueryType.SELECT, QueryType.CONSTRUCT, QueryType.DESCRIBE, QueryType.ASK);

  private VendorAnalysis() {}

  static Analysis of(Outline outline) {
    int start = outline.bodyStart();
    while (start < outline.tokens.size() && !startsBody(outline.token(start))) {
      start++;
    }
    if (start >= outline.tokens.size()) {
      throw outline.errorAt(
          0, "Start the text with SELECT, CONSTRUCT, DESCRIBE, ASK or an update.");
    }
    QueryType type = typeOf(outline.token(start));
    Map<String, String> prefixes = new HashMap<>(outline.libraryPrefixes);
    prefixes.putAll(outline.declaredPrefixes);
    return new Analysis(
        type,
        type == QueryType.SELECT ? projection(outline, start + 1) : List.of(),
        Map.copyOf(prefixes),
        hasWord(outline, "SERVICE"),
        hasWord(outline, "LOAD"),
        Set.of(),
        usedOutsideSlots(outline),
        VendorConfinement.unconfined(outline),
        List.copyOf(outline.warnings),
        null,
        true);
  }

  private static boolean startsBody(Token token) {
    return typeOf(token) != QueryType.UNKNOWN || Analysis.startsUpdate(token);
  }

  private static QueryType typeOf(Token token) {
    return FORMS.stream().filter(form -> token.is(form.name())).findAny().orElse(QueryType.UNKNOWN);
  }

  private static List<String> projection(Outline outline, int from) {
    Set<String> variables = new LinkedHashSet<>();
    int depth = 0;
    for (int index = from;
        index < outline.tokens.size() && !outline.token(index).is("{");
        index++) {
      Token token = outline.token(index);
      depth += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
      if (token.kind() == Kind.VARIABLE && (depth == 0 || outline.token(index - 1).is("AS"))) {
        variables.add(token.variable());
      }
    }
    return List.copyOf(variables);
  }

  private static boolean hasWord(Outline outline, String keyword) {
    return outline.tokens.stream()
        .filter(token -> token.kind() == Kind.WORD)
        .anyMatch(token -> token.text().toUpperCase(Locale.ROOT).contains(keyword));
  }

  private static Set<Var> usedOutsideSlots(Outline outline) {
    Map<Var, Integer> mentions = new HashMap<>();
    for (Token token : outline.tokens) {
      if (token.kind() == Kind.VARIABLE) {
        mentions.merge(Var.alloc(token.variable()), 1, Integer::sum);
      }
    }
    for (Hole.Values slot : outline.holes(Hole.Values.class)) {
      slot.variables().forEach(variable -> mentions.merge(variable, -1, Integer::sum));
    }
    mentions.values().removeIf(count -> count == 0);
    return new HashSet<>(mentions.keySet());
  }
}
