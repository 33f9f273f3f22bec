package org.sqlib.results;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;

/** Writes a row as a JSON object with a member for each bound variable. */
final class JsonRow {
  interface Cell {
    void write(Node term) throws IOException;
  }

  private final Output out;
  private final Var[] variables;
  private final byte[][] keys;
  private final Cell cell;

  JsonRow(Output out, List<Var> variables, Cell cell) {
    this.out = out;
    this.variables = variables.toArray(Var[]::new);
    this.keys = new byte[variables.size()][];
    this.cell = cell;
    for (int i = 0; i < keys.length; i++) {
      StringBuilder key = new StringBuilder("\"");
      JsonStringEncoder.getInstance().quoteAsString(variables.get(i).getVarName(), key);
      keys[i] = Output.bytes(key.append("\":").toString());
    }
  }

  void write(Binding row) throws IOException {
    out.put('{');
    boolean first = true;
    for (int i = 0; i < variables.length; i++) {
      Node term = row.get(variables[i]);
      if (term != null) {
        if (!first) {
          out.put(',');
        }
        first = false;
        out.put(keys[i]);
        cell.write(term);
      }
    }
    out.put('}');
  }
}
