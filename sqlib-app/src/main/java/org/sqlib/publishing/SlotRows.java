package org.sqlib.publishing;

import static org.sqlib.publishing.Refusals.badArgument;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.sqlib.sparql.Terms;

/** Operations on the rows of one slot. */
final class SlotRows {
  private static final int MAX_ROWS = 100_000;

  private SlotRows() {}

  static List<Binding> distinct(List<Binding> rows) {
    if (rows.size() < 2) {
      return rows;
    }
    // Keyed by text, which stays quick when a caller's terms all have one hash code.
    Set<String> seen = new HashSet<>();
    return rows.stream().filter(row -> seen.add(key(row))).toList();
  }

  /** Equal for two rows exactly when they bind the same terms. */
  static String key(Binding row) {
    Set<String> cells = new TreeSet<>();
    row.forEach((variable, term) -> cells.add(variable + " " + Terms.write(term)));
    return String.join(" ", cells);
  }

  /** Repeats each row that leaves the variable unbound, once for each term. */
  static List<Binding> filled(List<Binding> rows, Var variable, List<Node> terms) {
    List<Binding> filled = new ArrayList<>();
    for (Binding row : rows) {
      if (row.contains(variable)) {
        filled.add(row);
      } else {
        terms.forEach(term -> filled.add(BindingFactory.binding(row, variable, term)));
      }
      if (filled.size() > MAX_ROWS) {
        throw badArgument("The arguments make more than " + MAX_ROWS + " rows. Send fewer values.");
      }
    }
    return filled;
  }
}
