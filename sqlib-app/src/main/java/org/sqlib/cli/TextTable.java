package org.sqlib.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.PrefixMap;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.QueryResult;

/** Rows in aligned columns, for a person. The first rows set the widths, and the rest stream. */
final class TextTable {
  private static final int MEASURED_ROWS = 1000;
  private static final int GAP = 2;

  private final PrefixMap prefixes;

  TextTable(Map<String, String> prefixes) {
    this.prefixes = PrefixMapFactory.create(prefixes);
  }

  void write(QueryResult result, OutputStream out) throws IOException {
    if (result instanceof QueryResult.Truth truth) {
      out.write((truth.value() + "\n").getBytes(UTF_8));
      return;
    }
    QueryResult.Rows table = (QueryResult.Rows) result;
    List<List<String>> first = new ArrayList<>();
    first.add(Var.varNames(table.variables()));
    while (first.size() <= MEASURED_ROWS && table.rows().hasNext()) {
      first.add(cells(table.variables(), table.rows().next()));
    }
    int[] widths = new int[table.variables().size()];
    for (List<String> row : first) {
      Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
    }
    first.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    for (List<String> row : first) {
      writeRow(row, widths, out);
    }
    while (table.rows().hasNext()) {
      writeRow(cells(table.variables(), table.rows().next()), widths, out);
    }
  }

  private List<String> cells(List<Var> variables, Binding row) {
    return variables.stream().map(variable -> cell(row.get(variable))).toList();
  }

  private String cell(@Nullable Node term) {
    return term == null ? "" : Output.printable(NodeFmtLib.str(term, prefixes));
  }

  private static void writeRow(List<String> cells, int[] widths, OutputStream out)
      throws IOException {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      line.append(cell).append(" ".repeat(Math.max(0, widths[column] - width(cell)) + GAP));
    }
    out.write((line.toString().stripTrailing() + "\n").getBytes(UTF_8));
  }

  private static int width(String text) {
    return text.codePoints().map(character -> Math.max(0, WCWidth.wcwidth(character))).sum();
  }
}
