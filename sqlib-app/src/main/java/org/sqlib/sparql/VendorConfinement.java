package org.sqlib.sparql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Var;
import org.sqlib.sparql.Token.Kind;

/**
 * {@link Confinement} from tokens alone. Scope is unknown in vendor syntax, so a slot is trusted to
 * hold only the patterns between its own braces, and not those nested there.
 */
final class VendorConfinement {
  private enum Role {
    PATTERNS,
    TEMPLATE,
    QUERY
  }

  private record Braces(Role role, Set<String> mentioned, Set<String> held) {
    Braces(Role role) {
      this(role, new HashSet<>(), new HashSet<>());
    }
  }

  private VendorConfinement() {}

  static Set<String> unconfined(Outline outline) {
    Map<Integer, List<String>> slotAt = new HashMap<>();
    Set<String> slotVariables = new HashSet<>();
    for (Hole.Values slot : outline.holes(Hole.Values.class)) {
      List<String> names = slot.variables().stream().map(Var::getName).toList();
      slotAt.put(slot.start(), names);
      slotVariables.addAll(names);
    }
    Set<String> free = new HashSet<>();
    Deque<Braces> open = new ArrayDeque<>(List.of(new Braces(Role.QUERY)));
    for (int index = 0; index < outline.tokens.size(); index++) {
      Token token = outline.token(index);
      Braces current = open.element();
      if (token.is("{")) {
        open.push(new Braces(roleOf(outline, index, current)));
      } else if (token.is("}") && open.size() > 1) {
        addFree(open.pop(), free);
      } else if (token.kind() == Kind.VARIABLE && slotVariables.contains(token.variable())) {
        current.mentioned().add(token.variable());
      } else {
        current.held().addAll(slotAt.getOrDefault(token.start(), List.of()));
      }
    }
    open.forEach(unclosed -> addFree(unclosed, free));
    return Set.copyOf(free);
  }

  private static Role roleOf(Outline outline, int brace, Braces outer) {
    if (outer.role() == Role.TEMPLATE
        || Stream.of("CONSTRUCT", "INSERT", "DELETE").anyMatch(outline.token(brace - 1)::is)) {
      return Role.TEMPLATE;
    }
    return outline.token(brace + 1).is("SELECT") ? Role.QUERY : Role.PATTERNS;
  }

  private static void addFree(Braces braces, Set<String> free) {
    if (braces.role() == Role.PATTERNS) {
      braces.mentioned().stream().filter(name -> !braces.held().contains(name)).forEach(free::add);
    }
  }
}
