package org.sqlib.testing;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.engine.binding.Binding;
import org.sqlib.execution.Outcome;

/**
 * Compares outcomes by term, up to the names of blank nodes. Rows and statements are both lists of
 * records here, so one comparison serves both.
 */
final class Comparison {
  private static final int LISTED = 100;

  /** How an outcome differs from what was expected. */
  record Difference(String message, List<String> missing, List<String> unexpected) {}

  private Comparison() {}

  static Optional<Difference> between(Outcome expected, Outcome actual, boolean ordered) {
    if (!kindOf(expected).equals(kindOf(actual))) {
      return differ("Expected " + kindOf(expected) + ", but got " + kindOf(actual) + ".");
    }
    if (expected instanceof Outcome.Truth wanted) {
      return wanted.equals(actual)
          ? Optional.empty()
          : differ("Expected " + wanted.value() + ", but got " + !wanted.value() + ".");
    }
    boolean areRows = expected instanceof Outcome.Rows;
    List<Map<String, Node>> wanted = records(expected);
    List<Map<String, Node>> got = records(actual);
    List<String> wantedLines = wanted.stream().map(record -> line(record, areRows)).toList();
    List<String> gotLines = got.stream().map(record -> line(record, areRows)).toList();
    Multiset<String> missing = minus(wantedLines, gotLines);
    Multiset<String> unexpected = minus(gotLines, wantedLines);
    if (!missing.isEmpty() || !unexpected.isEmpty()) {
      return Optional.of(
          new Difference(
              missing.size() + " missing, " + unexpected.size() + " unexpected.",
              missing.stream().limit(LISTED).toList(),
              unexpected.stream().limit(LISTED).toList()));
    }
    boolean inOrder = ordered && areRows;
    for (int at = 0; inOrder && at < wantedLines.size(); at++) {
      if (!wantedLines.get(at).equals(gotLines.get(at))) {
        return Optional.of(
            new Difference(
                "The right rows came in another order, from row " + (at + 1) + ".",
                List.of(wantedLines.get(at)),
                List.of(gotLines.get(at))));
      }
    }
    return blankNodeStructure(wanted, inOrder).isIsomorphicWith(blankNodeStructure(got, inOrder))
        ? Optional.empty()
        : differ("The blank nodes are linked differently.");
  }

  private static Optional<Difference> differ(String message) {
    return Optional.of(new Difference(message, List.of(), List.of()));
  }

  private static Multiset<String> minus(List<String> these, List<String> those) {
    return Multisets.difference(LinkedHashMultiset.create(these), LinkedHashMultiset.create(those));
  }

  private static String kindOf(Outcome outcome) {
    if (outcome instanceof Outcome.Rows) {
      return "rows";
    }
    return outcome instanceof Outcome.Graph ? "a graph" : "a boolean";
  }

  private static List<Map<String, Node>> records(Outcome outcome) {
    List<Map<String, Node>> records = new ArrayList<>();
    if (outcome instanceof Outcome.Rows rows) {
      for (Binding row : rows.rows()) {
        Map<String, Node> cells = new TreeMap<>();
        rows.variables().stream()
            .filter(row::contains)
            .forEach(v -> cells.put(v.getName(), row.get(v)));
        records.add(cells);
      }
    } else if (outcome instanceof Outcome.Graph graph) {
      for (Quad quad : graph.quads()) {
        Map<String, Node> parts = parts(quad.asTriple());
        if (!quad.isDefaultGraph()) {
          parts.put("4", quad.getGraph());
        }
        records.add(parts);
      }
    }
    return records;
  }

  private static Map<String, Node> parts(Triple triple) {
    return new TreeMap<>(
        Map.of("1", triple.getSubject(), "2", triple.getPredicate(), "3", triple.getObject()));
  }

  private static String line(Map<String, Node> record, boolean isRow) {
    return record.entrySet().stream()
        .map(cell -> (isRow ? "?" + cell.getKey() + "=" : "") + anonymous(cell.getValue()))
        .collect(Collectors.joining(" "));
  }

  private static String anonymous(Node term) {
    if (term.isTripleTerm()) {
      return "<<( " + line(parts(term.getTriple()), false) + " )>>";
    }
    return term.isBlank() ? "[]" : NodeFmtLib.strNT(term);
  }

  /** Each record that holds a blank node, as a node with an arc to each of them. */
  private static Graph blankNodeStructure(List<Map<String, Node>> records, boolean inOrder) {
    Graph graph = GraphMemFactory.createDefaultGraphSameTerm();
    for (int at = 0; at < records.size(); at++) {
      Map<String, Node> blanks = new HashMap<>();
      collectBlanks("", records.get(at), blanks);
      Node record = NodeFactory.createBlankNode();
      String shape = (inOrder ? at : "") + line(records.get(at), true);
      blanks.forEach(
          (place, blank) -> graph.add(record, NodeFactory.createURI(shape + place), blank));
    }
    return graph;
  }

  private static void collectBlanks(String path, Map<String, Node> record, Map<String, Node> into) {
    record.forEach(
        (name, term) -> {
          if (term.isTripleTerm()) {
            collectBlanks(path + "/" + name, parts(term.getTriple()), into);
          } else if (term.isBlank()) {
            into.put(path + "/" + name, term);
          }
        });
  }
}
