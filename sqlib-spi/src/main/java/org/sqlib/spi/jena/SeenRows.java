package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jspecify.annotations.Nullable;

/** A set of rows, told apart by their named variables. */
public final class SeenRows {
  private final Map<Var, Integer> positions = new HashMap<>();
  private final Set<RowKey> seen = new HashSet<>();
  private @Nullable Node[] terms = {};

  /** Whether the row is new. */
  public boolean add(Binding row) {
    Arrays.fill(terms, null);
    row.forEach(this::put);
    // A row's key must not depend on the variables that only later rows bind.
    int length = terms.length;
    while (length > 0 && terms[length - 1] == null) {
      length--;
    }
    return seen.add(new RowKey(Arrays.copyOf(terms, length)));
  }

  int size() {
    return seen.size();
  }

  private void put(Var variable, Node term) {
    if (variable.isNamedVar()) {
      int position = positions.computeIfAbsent(variable, first -> positions.size());
      if (position == terms.length) {
        terms = Arrays.copyOf(terms, position + 1);
      }
      terms[position] = term;
    }
  }
}
