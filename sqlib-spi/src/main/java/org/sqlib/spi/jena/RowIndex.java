package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** Rows that other rows are matched against by hashing, whichever variables either leaves out. */
final class RowIndex {
  private final Map<List<Var>, Group> groups = new LinkedHashMap<>();

  RowIndex(Iterator<Binding> rows) {
    HeapGuard.watch(rows)
        .forEachRemaining(
            row -> groups.computeIfAbsent(Iter.toList(row.vars()), Group::new).rows.add(row));
  }

  /** The probe merged with each row that agrees with it. */
  Iterator<Binding> join(Binding probe) {
    return Iter.iter(groups.values().iterator())
        .flatMap(group -> group.agreeingWith(probe, group.sharedWith(probe)).iterator())
        .map(row -> Algebra.merge(probe, row));
  }

  /**
   * Whether some row agrees with the probe on at least one of these variables, and on all others.
   */
  boolean subtracts(Binding probe, Set<Var> variables) {
    for (Group group : groups.values()) {
      List<Var> shared = group.sharedWith(probe);
      if (shared.stream().anyMatch(variables::contains)
          && !group.agreeingWith(probe, shared).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The rows that bind exactly these variables. */
  private static final class Group {
    private final List<Var> variables;
    private final List<Binding> rows = new ArrayList<>();
    private final Map<List<Var>, Map<List<Node>, List<Binding>>> indexes = new HashMap<>();

    Group(List<Var> variables) {
      this.variables = variables;
    }

    List<Var> sharedWith(Binding probe) {
      List<Var> shared = new ArrayList<>(variables.size());
      for (Var variable : variables) {
        if (probe.contains(variable)) {
          shared.add(variable);
        }
      }
      return shared;
    }

    List<Binding> agreeingWith(Binding probe, List<Var> shared) {
      return shared.isEmpty()
          ? rows
          : indexes
              .computeIfAbsent(shared, this::index)
              .getOrDefault(key(probe, shared), List.of());
    }

    private Map<List<Node>, List<Binding>> index(List<Var> by) {
      Map<List<Node>, List<Binding>> index = new HashMap<>();
      rows.forEach(row -> index.computeIfAbsent(key(row, by), key -> new ArrayList<>(1)).add(row));
      return index;
    }

    private static List<Node> key(Binding row, List<Var> by) {
      List<Node> key = new ArrayList<>(by.size());
      by.forEach(variable -> key.add(row.get(variable)));
      return key;
    }
  }
}
