package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.util.Context;
import org.apache.jena.sparql.util.Symbol;

/** What one call supplies to a prepared plan. */
record Arguments(List<Table> slotRows, Map<Long, Long> numbers) {
  static final Arguments NONE = new Arguments(List.of(), Map.of());
  static final Symbol KEY = Symbol.create("urn:sqlib:arguments");

  /** All that a plan may assume about a slot: the variables that every row binds, and some do. */
  record Shape(List<Var> always, List<Var> sometimes) {
    static Shape of(Table table) {
      List<Var> always = new ArrayList<>();
      List<Var> sometimes = new ArrayList<>();
      for (Var variable : table.getVars()) {
        int bound = 0;
        for (Iterator<Binding> rows = table.rows(); rows.hasNext(); ) {
          bound += rows.next().contains(variable) ? 1 : 0;
        }
        if (bound == table.size()) {
          always.add(variable);
        } else if (bound > 0 || table.size() > 1) {
          sometimes.add(variable);
        }
      }
      return new Shape(always, sometimes);
    }
  }

  static Arguments of(Context context) {
    return context.get(KEY, NONE);
  }

  List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>(slotRows.size());
    for (Table table : slotRows) {
      shapes.add(Shape.of(table));
    }
    return shapes;
  }

  long number(long written) {
    return numbers.getOrDefault(written, written);
  }
}
