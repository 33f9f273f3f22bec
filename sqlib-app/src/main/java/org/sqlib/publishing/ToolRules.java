package org.sqlib.publishing;

import static org.sqlib.publishing.Refusals.badArgument;
import static org.sqlib.publishing.Refusals.forbidden;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.NamedNumber;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** A tool's rules, held over arguments for any version of its query, from any door. */
final class ToolRules {
  private ToolRules() {}

  /** Fills the variables that claims are bound to. A caller's table may leave their columns out. */
  static Arguments withClaims(
      Signature version, Signature current, Arguments arguments, Map<String, Object> claims) {
    if (version.claims.isEmpty() && current.claims.isEmpty()) {
      return arguments;
    }
    Map<Var, ToolParameter> parameters = new LinkedHashMap<>();
    version.claims.forEach(parameter -> parameters.put(parameter.variable, parameter));
    current.claims.forEach(parameter -> parameters.put(parameter.variable, parameter));
    List<List<Var>> slots = version.slots;
    Map<Var, List<Node>> claimed = new HashMap<>();
    for (ToolParameter parameter : parameters.values()) {
      requireSlot(parameter, slots);
      if (!version.confines(parameter.variable)) {
        throw outOfReach();
      }
      claimed.put(parameter.variable, claimedTerms(parameter, claims));
      if (!termsOf(parameter.variable, arguments.tables()).isEmpty()) {
        throw forbidden(
            parameter.variable + " comes from your token. Leave it out of the arguments.");
      }
    }
    List<Table> unused = new ArrayList<>(arguments.tables());
    List<Table> tables = new ArrayList<>();
    for (List<Var> slot : slots) {
      Set<Var> open = new HashSet<>(slot);
      if (open.removeAll(claimed.keySet())) {
        Optional<Table> given = take(unused, Set.copyOf(slot)).or(() -> take(unused, open));
        List<Binding> rows = rowsOf(given);
        for (Var variable : slot) {
          List<Node> terms = claimed.get(variable);
          rows = terms == null ? rows : SlotRows.filled(rows, variable, terms);
        }
        tables.add(new TableData(slot, rows));
      }
    }
    tables.addAll(unused);
    return new Arguments(tables, arguments.limits(), arguments.offsets());
  }

  /** Lets through only what the tool itself would take, and fills in its defaults. */
  static Arguments constrained(Signature tool, List<List<Var>> slots, Arguments arguments) {
    List<ToolParameter> offered = tool.offered();
    offered.stream().filter(ToolParameter::restricts).forEach(one -> requireSlot(one, slots));
    List<Table> unused = new ArrayList<>(arguments.tables());
    List<Table> tables = new ArrayList<>();
    for (List<Var> slot : slots) {
      Optional<Table> given = take(unused, Set.copyOf(slot));
      List<Binding> rows = rowsOf(given);
      boolean defaulted = false;
      for (ToolParameter parameter : offered) {
        if (!slot.contains(parameter.variable)) {
          continue;
        }
        if (parameter.defaults != null) {
          rows = SlotRows.filled(rows, parameter.variable, parameter.defaults);
          defaulted = true;
        } else if (parameter.isRequired()
            && !rows.stream().allMatch(row -> row.contains(parameter.variable))) {
          throw parameter.missing();
        }
      }
      if (given.isPresent() || defaulted) {
        tables.add(new TableData(slot, rows));
      }
    }
    tables.addAll(unused);
    offered.forEach(parameter -> parameter.check(termsOf(parameter.variable, tables)));
    return new Arguments(tables, arguments.limits(), arguments.offsets());
  }

  /** Named numbers keep their defaults, except those that the tool offers. */
  static Arguments withinLimits(Signature tool, SparqlTemplate version, Arguments arguments) {
    requireDefaults("LIMIT", arguments.limits(), version.limits(), version.outermostLimit());
    requireDefaults("OFFSET", arguments.offsets(), version.offsets(), version.outermostOffset());
    Optional<NamedNumber> outermost = version.outermostLimit();
    requireLimit(tool, outermost.isPresent());
    if (outermost.isEmpty()) {
      return arguments;
    }
    Map<String, Long> limits = new HashMap<>(arguments.limits());
    limits.putIfAbsent(
        outermost.get().name(), Math.min(outermost.get().defaultValue(), tool.pages.maxLimit()));
    tool.pages.checkLimit(limits.getOrDefault(outermost.get().name(), 0L));
    return new Arguments(arguments.tables(), limits, arguments.offsets());
  }

  static void requireLimit(Signature tool, boolean versionHasLimit) {
    if (!versionHasLimit && tool.definition.maxLimit() != null) {
      throw outOfReach();
    }
  }

  private static void requireDefaults(
      String keyword,
      Map<String, Long> given,
      List<NamedNumber> numbers,
      Optional<NamedNumber> offered) {
    for (NamedNumber number : numbers) {
      if (!offered.equals(Optional.of(number))
          && given.getOrDefault(number.name(), number.defaultValue()) != number.defaultValue()) {
        throw badArgument(
            "The tool does not offer the %s named '%s'. Leave it out."
                .formatted(keyword, number.name()));
      }
    }
  }

  private static void requireSlot(ToolParameter parameter, List<List<Var>> slots) {
    if (slots.stream().noneMatch(slot -> slot.contains(parameter.variable))) {
      throw outOfReach();
    }
  }

  private static SqlibException outOfReach() {
    return forbidden(
        "This version cannot be held to the current tool's rules. Run the current one.");
  }

  private static List<Node> claimedTerms(ToolParameter parameter, Map<String, Object> claims) {
    String name = String.valueOf(parameter.definition.claim());
    Object value = claim(claims, name);
    if (value == null || "".equals(value)) {
      throw forbidden("This needs a token with the claim '" + name + "'.");
    }
    try {
      return parameter.terms(Json.tree(value), parameter.definition.isList()).stream()
          .distinct()
          .toList();
    } catch (SqlibException e) {
      throw forbidden("Your token's claim '" + name + "' is not a value that this tool takes.");
    }
  }

  /** A claim's whole name, or else a dotted path into nested claims. */
  private static @Nullable Object claim(Map<?, ?> claims, String name) {
    int dot = name.indexOf('.');
    if (claims.containsKey(name) || dot < 0) {
      return claims.get(name);
    }
    return claims.get(name.substring(0, dot)) instanceof Map<?, ?> nested
        ? claim(nested, name.substring(dot + 1))
        : null;
  }

  private static Optional<Table> take(List<Table> tables, Set<Var> variables) {
    for (int index = 0; index < tables.size(); index++) {
      if (variables.equals(new HashSet<>(tables.get(index).getVars()))) {
        return Optional.of(tables.remove(index));
      }
    }
    return Optional.empty();
  }

  private static List<Binding> rowsOf(Optional<Table> given) {
    return given.map(table -> Iter.toList(table.rows())).orElse(List.of(BindingFactory.empty()));
  }

  private static Set<Node> termsOf(Var variable, List<Table> tables) {
    Set<Node> terms = new HashSet<>();
    for (Table table : tables) {
      table.rows().forEachRemaining(row -> terms.add(row.get(variable)));
    }
    terms.remove(null);
    return terms;
  }
}
