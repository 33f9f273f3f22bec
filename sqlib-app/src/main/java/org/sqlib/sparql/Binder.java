package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.sqlib.spi.SqlibException;

/** Matches a call's arguments to a text's slots and named numbers, and checks them. */
final class Binder {
  /** The largest whole number that JSON clients hold exactly; two of them add without overflow. */
  static final long MAX_COUNT = (1L << 53) - 1;

  private final List<List<Var>> slots;
  private final Map<Set<Var>, Integer> slotByVariables;
  private final List<Table> omitted;
  private final List<Hole.Count> counts;
  private final List<NamedNumber> limits;
  private final List<NamedNumber> offsets;

  Binder(Outline outline) {
    slots = outline.slots;
    slotByVariables = outline.slotByVariables;
    omitted =
        slots.stream()
            .<Table>map(variables -> new TableData(variables, List.of(BindingFactory.empty())))
            .toList();
    counts = outline.holes(Hole.Count.class);
    limits = named(true);
    offsets = named(false);
  }

  List<NamedNumber> limits() {
    return limits;
  }

  List<NamedNumber> offsets() {
    return offsets;
  }

  List<Hole.Count> counts() {
    return counts;
  }

  /** The rows for each slot. {@code reason} says why a required variable is required. */
  List<Table> rows(Arguments arguments, Predicate<Var> required, String reason) {
    List<Table> rows = new ArrayList<>(omitted);
    boolean[] given = new boolean[slots.size()];
    for (Table table : arguments.tables()) {
      Integer slot = slotByVariables.get(new HashSet<>(table.getVars()));
      if (slot == null) {
        throw Arguments.invalid(
            "No slot has the variables %s. %s".formatted(names(table.getVars()), describeSlots()));
      }
      if (given[slot]) {
        throw Arguments.invalid(
            "Two arguments have the variables %s. Put their rows in one."
                .formatted(names(table.getVars())));
      }
      given[slot] = true;
      check(table, slots.get(slot), required, reason);
      rows.set(slot, table);
    }
    for (int slot = 0; slot < given.length; slot++) {
      for (Var variable : slots.get(slot)) {
        if (!given[slot] && required.test(variable)) {
          throw Arguments.invalid(
              "%s needs a value: %s. Send an argument with head.vars %s."
                  .formatted(variable, reason, names(slots.get(slot))));
        }
      }
    }
    return rows;
  }

  /** The value for each marker. */
  Map<Long, Long> numbers(Arguments arguments) {
    arguments.limits().forEach((name, value) -> check("LIMIT", limits, name, value));
    arguments.offsets().forEach((name, value) -> check("OFFSET", offsets, name, value));
    Map<Long, Long> numbers = new HashMap<>();
    for (Hole.Count count : counts) {
      Map<String, Long> given = count.isLimit() ? arguments.limits() : arguments.offsets();
      numbers.put(
          count.marker(), given.getOrDefault(count.number().name(), count.number().defaultValue()));
    }
    return numbers;
  }

  static long checkCount(String what, long value) {
    if (value < 0 || value > MAX_COUNT) {
      throw Arguments.invalid(what + " must be from 0 to " + MAX_COUNT + ".");
    }
    return value;
  }

  private static void check(String keyword, List<NamedNumber> known, String name, long value) {
    List<String> names = known.stream().map(NamedNumber::name).toList();
    if (!names.contains(name)) {
      throw Arguments.invalid(
          "No %s is named %s. %s"
              .formatted(
                  keyword,
                  Terms.quote(name),
                  names.isEmpty()
                      ? "The text has none: " + keyword + " 00010 would be named \"10\"."
                      : "The names are: " + String.join(", ", names) + "."));
    }
    checkCount(keyword + " '" + name + "'", value);
  }

  private static void check(Table table, List<Var> slot, Predicate<Var> required, String reason) {
    int number = 0;
    for (Iterator<Binding> rows = table.rows(); rows.hasNext(); ) {
      Binding row = rows.next();
      number++;
      try {
        check(row, slot, required, reason);
      } catch (SqlibException e) {
        throw e.in("Row " + number + " for " + names(slot));
      }
    }
  }

  private static void check(Binding row, List<Var> slot, Predicate<Var> required, String reason) {
    int bound = 0;
    for (Var variable : slot) {
      Node term = row.get(variable);
      if (term != null) {
        Terms.check(term);
        bound++;
      } else if (required.test(variable)) {
        throw Arguments.invalid(variable + " needs a value: " + reason + ".");
      }
    }
    if (bound == 0) {
      throw Arguments.invalid(
          "It binds nothing, so it would match everything. Remove the row, or omit the argument.");
    }
    if (bound < row.size()) {
      throw Arguments.invalid("It binds a variable that the slot does not have. Remove that cell.");
    }
  }

  private String describeSlots() {
    return slots.isEmpty()
        ? "The text has no slots: VALUES ?x { UNDEF } would make one."
        : slots.stream()
            .map(Binder::names)
            .collect(Collectors.joining(", ", "The slots are: ", "."));
  }

  private static String names(List<Var> variables) {
    return variables.stream()
        .map(variable -> '"' + variable.getName() + '"')
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private List<NamedNumber> named(boolean isLimit) {
    return counts.stream()
        .filter(count -> count.isLimit() == isLimit)
        .map(Hole.Count::number)
        .distinct()
        .toList();
  }
}
