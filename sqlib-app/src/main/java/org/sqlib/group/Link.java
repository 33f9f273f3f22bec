package org.sqlib.group;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.group.GroupEdge.Cargo;
import org.sqlib.spi.SqlibException;

/**
 * An edge that has been checked against its two steps.
 *
 * @param columns for rows, each slot variable's source variable; for a choice, its one variable
 */
record Link(GroupEdge edge, Cargo cargo, Map<String, String> columns) {
  static Link between(Step source, Step target, GroupEdge edge) {
    Cargo cargo = edge.carries() == null ? source.gives() : edge.carries();
    if (cargo != Cargo.ORDER && source.gives() != (cargo == Cargo.CHOICE ? Cargo.ROWS : cargo)) {
      throw SqlibException.invalid(
          "It cannot carry '%s': '%s' gives %s."
              .formatted(
                  cargo.wireName(),
                  source.key(),
                  source.gives() == Cargo.ORDER
                      ? "no result"
                      : "'" + source.gives().wireName() + "'"));
    }
    requireCargo("mapping", edge.mapping(), Cargo.ROWS, cargo);
    requireCargo("whenEmpty", edge.whenEmpty(), Cargo.ROWS, cargo);
    requireCargo("when", edge.when(), Cargo.CONDITION, cargo);
    requireCargo("variable", edge.variable(), Cargo.CHOICE, cargo);
    if (cargo == Cargo.GRAPH && (target.writes() || target.node().backendId() != null)) {
      throw SqlibException.invalid(
          "A step that gets a graph runs on that graph alone, so it cannot write or have a 'backendId'.");
    }
    Map<String, String> columns =
        switch (cargo) {
          case ROWS -> slotColumns(source, target, edge);
          case CHOICE -> choiceColumn(source, target, edge);
          default -> Map.of();
        };
    for (String variable : columns.values()) {
      if (!source.variables().contains(variable)) {
        throw SqlibException.invalid(
            "'%s' does not select '%s'. It selects %s."
                .formatted(source.key(), variable, source.variables()));
      }
    }
    return new Link(edge, cargo, columns);
  }

  private static Map<String, String> slotColumns(Step source, Step target, GroupEdge edge) {
    if (target.writes() && edge.whenEmpty() == GroupEdge.WhenEmpty.UNCONSTRAINED) {
      throw SqlibException.invalid("'unconstrained' would let an empty result widen an update.");
    }
    if (edge.mapping() != null) {
      if (!target.slotSets().contains(edge.mapping().keySet())) {
        throw SqlibException.invalid(
            "The keys of 'mapping', %s, must be the variables of one slot of '%s'. Its slots are %s."
                .formatted(edge.mapping().keySet(), target.key(), target.slots()));
      }
      return edge.mapping();
    }
    Set<String> offered = Set.copyOf(source.variables());
    List<List<String>> fitting = target.slots().stream().filter(offered::containsAll).toList();
    if (fitting.size() != 1) {
      throw SqlibException.invalid(
          "'%s' selects %s, which by name fit %s of the slots %s of '%s'. Add a 'mapping' from slot variable to source variable."
              .formatted(
                  source.key(),
                  source.variables(),
                  fitting.isEmpty() ? "none" : "several",
                  target.slots(),
                  target.key()));
    }
    Map<String, String> columns = new LinkedHashMap<>();
    fitting.get(0).forEach(variable -> columns.put(variable, variable));
    return columns;
  }

  private static Map<String, String> choiceColumn(Step source, Step target, GroupEdge edge) {
    if (!target.isChosen()) {
      throw SqlibException.invalid("'" + target.key() + "' has no 'choices' to choose among.");
    }
    if (edge.variable() == null && source.variables().size() != 1) {
      throw SqlibException.invalid(
          "Set 'variable' to the one of " + source.variables() + " that names the query.");
    }
    String variable = edge.variable() == null ? source.variables().get(0) : edge.variable();
    return Map.of(variable, variable);
  }

  private static void requireCargo(
      String field, @Nullable Object value, Cargo needed, Cargo cargo) {
    if (value != null && cargo != needed) {
      throw SqlibException.invalid(
          "'%s' is for an edge that carries '%s', and this one carries '%s'."
              .formatted(field, needed.wireName(), cargo.wireName()));
    }
  }
}
