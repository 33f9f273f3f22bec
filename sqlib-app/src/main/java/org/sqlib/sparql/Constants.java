package org.sqlib.sparql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.algebra.Table;
import org.apache.jena.sparql.algebra.table.TableData;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.engine.binding.BindingBuilder;
import org.sqlib.sparql.Token.Kind;
import org.sqlib.spi.SqlibException;

/** Finds where a variable's one value can be written in its place without changing the answer. */
final class Constants {
  /**
   * What holds inside one pair of braces.
   *
   * @param slot the slot that has already bound the variable, or -1
   * @param obstacle what stands between that slot and here, if anything
   */
  private record Scope(int slot, String obstacle) {}

  private Constants() {}

  static List<Hole> find(Outline outline, Analysis analysis, Map<String, Node> examples) {
    List<Hole> holes = new ArrayList<>();
    for (String name : new TreeMap<>(examples).keySet()) {
      List<Hole> uses = usesOf(Var.alloc(name), outline);
      if (uses.isEmpty()) {
        throw refusal(
            name, "nothing follows its slot. Put the slot before the pattern that uses it");
      }
      holes.addAll(uses);
    }
    if (!analysis.isVendorSyntax()) {
      tryExamples(outline, holes, examples);
    }
    return holes;
  }

  private static List<Hole> usesOf(Var variable, Outline outline) {
    Map<Integer, Hole.Values> slotsByStart = new HashMap<>();
    outline.holes(Hole.Values.class).forEach(slot -> slotsByStart.put(slot.start(), slot));
    List<Hole> uses = new ArrayList<>();
    Deque<Scope> enclosing = new ArrayDeque<>();
    Scope scope = new Scope(-1, "");
    boolean inValuesHead = false;
    for (int index = 0; index < outline.tokens.size(); index++) {
      Token token = outline.token(index);
      Token before = outline.token(index - 1);
      if (token.is("VALUES")) {
        inValuesHead = true;
        Hole.Values slot = slotsByStart.get(token.start());
        if (slot != null && slot.variables().contains(variable)) {
          scope = new Scope(slot.slot(), "");
        }
      } else if (token.is("{")) {
        inValuesHead = false;
        enclosing.push(scope);
        if (before.is("MINUS") || outline.token(index + 1).is("SELECT")) {
          scope = new Scope(scope.slot(), before.is("MINUS") ? "MINUS" : "a subquery");
        }
      } else if (token.is("}") && !enclosing.isEmpty()) {
        scope = enclosing.pop();
      } else if (token.kind() == Kind.VARIABLE
          && token.variable().equals(variable.getName())
          && scope.slot() >= 0
          && !inValuesHead) {
        String obstacle = obstacleBefore(index, outline, scope);
        if (!obstacle.isEmpty()) {
          throw refusal(
              variable.getName(), "it is used in " + obstacle + ", which needs a variable");
        }
        uses.add(new Hole.Constant(token.start(), token.end(), scope.slot(), variable));
      }
    }
    return uses;
  }

  private static String obstacleBefore(int index, Outline outline, Scope scope) {
    Token before = outline.token(index - 1);
    if (before.is("SERVICE") || before.is("SILENT")) {
      return "SERVICE";
    }
    if (before.is("AS")) {
      return "BIND";
    }
    return before.is("(") && outline.token(index - 2).is("BOUND") ? "BOUND" : scope.obstacle();
  }

  private static void tryExamples(Outline outline, List<Hole> holes, Map<String, Node> examples) {
    List<Table> rows = new ArrayList<>();
    for (List<Var> slot : outline.slots) {
      BindingBuilder row = Binding.builder();
      slot.stream()
          .filter(variable -> examples.containsKey(variable.getName()))
          .forEach(variable -> row.add(variable, examples.get(variable.getName())));
      rows.add(new TableData(slot, List.of(row.build())));
    }
    Map<Long, Long> numbers = new HashMap<>();
    outline.holes(Hole.Count.class).forEach(count -> numbers.put(count.marker(), 0L));
    String text =
        new Renderer(outline.text, outline.holes, Set.of()).with(holes).render(rows, numbers);
    try {
      if (Analysis.isUpdate(outline)) {
        Parsed.update(text, Map.of());
      } else {
        Parsed.query(text, Map.of());
      }
    } catch (SqlibException e) {
      throw SqlibException.invalid(
          "A constant stands where its kind cannot, such as a string as a predicate or a graph."
              + " Give it the kind iri, or remove constant.");
    }
  }

  private static SqlibException refusal(String name, String reason) {
    return SqlibException.invalid("?" + name + " cannot be constant: " + reason + ".");
  }
}
