package org.sqlib.sparql;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;

/** The rows for one slot, as SPARQL Results JSON, so that one query's answer can feed another. */
public record ArgumentDocument(Head head, Results results) {
  /** The slot's variables, without question marks. */
  @JsonIgnoreProperties({"link", "version"})
  public record Head(List<String> vars) {}

  /** The rows. */
  @JsonIgnoreProperties({"distinct", "ordered"})
  public record Results(
      @Description("{var:{type:uri|literal,value,datatype?,xml:lang?}}")
          List<ObjectNode> bindings) {}

  public static ArgumentDocument of(Table table) {
    List<ObjectNode> bindings = new ArrayList<>();
    table
        .rows()
        .forEachRemaining(
            row -> {
              ObjectNode cells = JsonNodeFactory.instance.objectNode();
              row.forEach((variable, term) -> cells.set(variable.getName(), JsonTerms.write(term)));
              bindings.add(cells);
            });
    return new ArgumentDocument(new Head(table.getVarNames()), new Results(bindings));
  }

  /** Checks every term. */
  public Table toTable() {
    Map<String, Var> variables = new LinkedHashMap<>();
    for (String name : head.vars()) {
      if (variables.put(name, Var.alloc(name)) != null) {
        throw Arguments.invalid("head.vars names '" + name + "' twice. Name it once.");
      }
    }
    List<Binding> rows = new ArrayList<>(results.bindings().size());
    for (ObjectNode cells : results.bindings()) {
      BindingBuilder row = Binding.builder();
      for (Map.Entry<String, JsonNode> cell : cells.properties()) {
        try {
          Var variable = variables.get(cell.getKey());
          if (variable == null) {
            throw Arguments.invalid(
                "This variable is not in head.vars. Add it, or remove the cell.");
          }
          if (!cell.getValue().isNull()) {
            row.add(variable, JsonTerms.read(cell.getValue()));
          }
        } catch (SqlibException e) {
          throw e.in("results.bindings[" + rows.size() + "]." + cell.getKey());
        }
      }
      rows.add(row.build());
    }
    return new TableData(List.copyOf(variables.values()), rows);
  }
}
