package org.sqlib.group;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.query.QueryType;
import org.sqlib.group.GroupEdge.Cargo;
import org.sqlib.library.Lookup.Target;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;
import org.sqlib.sparql.SparqlTemplate;

/**
 * A node with its targets looked up.
 *
 * @param targets one, or the choices
 * @param queries the same, parsed; empty for a rule set. Choices agree in slots and results.
 */
record Step(GroupNode node, List<Target> targets, List<SavedQuery> queries, Arguments fixed) {
  String key() {
    return node.key();
  }

  String label() {
    return labelOf(node.key());
  }

  static String labelOf(String key) {
    return "The node '" + key + "'";
  }

  boolean isRules() {
    return queries.isEmpty();
  }

  boolean isChosen() {
    return node.choices() != null;
  }

  boolean writes() {
    return queries.stream().anyMatch(query -> query.content().writes());
  }

  Cargo gives() {
    return isRules() ? Cargo.GRAPH : gives(queries.get(0).template());
  }

  static Cargo gives(SparqlTemplate template) {
    if (template.isUpdate()) {
      return Cargo.ORDER;
    }
    if (template.queryType() == QueryType.SELECT) {
      return Cargo.ROWS;
    }
    return template.queryType() == QueryType.ASK ? Cargo.CONDITION : Cargo.GRAPH;
  }

  List<String> variables() {
    return isRules() ? List.of() : queries.get(0).template().variables();
  }

  List<List<String>> slots() {
    return isRules() ? List.of() : queries.get(0).template().slots();
  }

  Set<Set<String>> slotSets() {
    return slotSets(slots());
  }

  static Set<Set<String>> slotSets(List<List<String>> slots) {
    return slots.stream().map(Set::copyOf).collect(Collectors.toSet());
  }
}
