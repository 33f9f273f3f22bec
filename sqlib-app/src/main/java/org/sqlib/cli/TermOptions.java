package org.sqlib.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.apache.jena.vocabulary.XSD;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.SeenRows;

/** Turns {@code --arg var=term} options into rows: lists are zipped, and single values repeat. */
final class TermOptions {
  private TermOptions() {}

  static List<Table> tables(SparqlTemplate template, List<String> options) {
    List<String> known = template.slots().stream().flatMap(List::stream).distinct().toList();
    Map<String, String> prefixes = new LinkedHashMap<>(Map.of("xsd", XSD.NS));
    prefixes.putAll(template.prefixes());
    Map<String, List<Node>> values = new LinkedHashMap<>();
    for (String option : options) {
      String[] parts = option.split("=", 2);
      String variable = parts[0].replaceFirst("^[?$]", "");
      try {
        if (!known.contains(variable)) {
          throw SqlibException.invalid("No slot has this variable. The slots have: " + known + ".");
        }
        values
            .computeIfAbsent(variable, unused -> new ArrayList<>())
            .add(Terms.parse(parts[1], prefixes));
      } catch (SqlibException e) {
        throw e.in("--arg " + variable);
      }
    }
    return template.slots().stream()
        .filter(slot -> slot.stream().anyMatch(values::containsKey))
        .map(slot -> table(slot, values))
        .toList();
  }

  private static Table table(List<String> slot, Map<String, List<Node>> values) {
    int height =
        slot.stream().mapToInt(name -> values.getOrDefault(name, List.of()).size()).max().orElse(0);
    List<Binding> rows = new ArrayList<>();
    for (int index = 0; index < height; index++) {
      BindingBuilder row = Binding.builder();
      for (String variable : slot) {
        List<Node> column = values.getOrDefault(variable, List.of());
        if (column.size() > 1 && column.size() < height) {
          throw SqlibException.invalid(
              "--arg %s: Give it once or %d times, like the rest of its slot."
                  .formatted(variable, height));
        }
        if (!column.isEmpty()) {
          row.add(Var.alloc(variable), column.get(Math.min(index, column.size() - 1)));
        }
      }
      rows.add(row.build());
    }
    return new TableData(Var.varList(slot), rows.stream().filter(new SeenRows()::add).toList());
  }
}
