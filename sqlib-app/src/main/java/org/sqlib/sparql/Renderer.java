package org.sqlib.sparql;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** Writes the author's text with its holes filled by arguments that have been checked. */
record Renderer(String text, List<Hole> holes, Set<Var> outlivingSlot) {
  Renderer with(List<Hole> more) {
    List<Hole> all =
        Stream.concat(holes.stream(), more.stream()).sorted(Hole.IN_TEXT_ORDER).toList();
    return new Renderer(text, all, outlivingSlot);
  }

  String render(List<Table> rows, Map<Long, Long> numbers) {
    StringBuilder out = new StringBuilder(text.length() + 256);
    int copied = 0;
    for (Hole hole : holes) {
      out.append(text, copied, hole.start());
      copied = hole.end();
      if (hole instanceof Hole.Values values) {
        writeValues(values, rows.get(values.slot()), out);
      } else if (hole instanceof Hole.Count count) {
        out.append(numbers.get(count.marker()));
      } else if (hole instanceof Hole.Constant constant) {
        writeConstant(constant, rows.get(constant.slot()), out);
      } else if (hole instanceof Hole.Declarations declarations) {
        declarations
            .prefixes()
            .forEach(
                (prefix, iri) ->
                    out.append("PREFIX ").append(prefix).append(": <").append(iri).append(">\n"));
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  /**
   * A column of nothing but UNDEF is left out where that means the same, because Jena servers take
   * its variable for bound, and then test filters too early and lose rows.
   */
  private void writeValues(Hole.Values slot, Table table, StringBuilder out) {
    Set<Var> bound = new HashSet<>();
    table.rows().forEachRemaining(row -> row.vars().forEachRemaining(bound::add));
    List<Var> columns =
        slot.variables().stream()
            .filter(
                name -> table.isEmpty() || bound.contains(name) || !outlivingSlot.contains(name))
            .toList();
    if (columns.isEmpty()) {
      out.append(slot.trailing() ? " " : "{}");
      return;
    }
    boolean listed = columns.size() > 1;
    out.append(listed ? "VALUES (" : "VALUES");
    columns.forEach(column -> out.append(" ?").append(column.getName()));
    out.append(listed ? " ) {" : " {");
    table.rows().forEachRemaining(row -> writeRow(row, columns, listed, out));
    out.append(" }");
  }

  private void writeConstant(Hole.Constant constant, Table table, StringBuilder out) {
    Set<Node> terms = new HashSet<>();
    table.rows().forEachRemaining(row -> terms.add(row.get(constant.variable())));
    Node term = terms.size() == 1 ? terms.iterator().next() : null;
    if (term == null) {
      out.append(text, constant.start(), constant.end());
    } else {
      Terms.writeChecked(term, out.append(' '));
      out.append(' ');
    }
  }

  private static void writeRow(Binding row, List<Var> columns, boolean listed, StringBuilder out) {
    out.append(listed ? " (" : "");
    for (Var column : columns) {
      Node term = row.get(column);
      if (term == null) {
        out.append(" UNDEF");
      } else {
        Terms.writeChecked(term, out.append(' '));
      }
    }
    out.append(listed ? " )" : "");
  }
}
