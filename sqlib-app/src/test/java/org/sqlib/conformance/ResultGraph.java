package org.sqlib.conformance;

import static org.apache.jena.graph.NodeFactory.createBlankNode;
import static org.apache.jena.graph.NodeFactory.createLiteralString;
import static org.apache.jena.graph.NodeFactory.createURI;

import java.math.BigDecimal;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.ResultSet;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.graph.GraphFactory;
import org.apache.jena.vocabulary.RDF;

/**
 * Rows as a graph, to be compared up to blank nodes; Jena's comparison of rows takes exponential
 * time when they differ. A number counts by its type and value, since the suite fixes no spelling.
 */
final class ResultGraph {
  private ResultGraph() {}

  static Graph of(ResultSet results, boolean ordered) {
    Graph graph = GraphFactory.createDefaultGraph();
    for (int position = 0; results.hasNext(); position++) {
      Node row = createBlankNode();
      graph.add(row, RDF.Nodes.value, createLiteralString(ordered ? "" + position : ""));
      results
          .nextBinding()
          .forEach(
              (name, term) ->
                  graph.add(row, createURI("var:" + name.getName()), plain(term, graph)));
    }
    return graph;
  }

  private static Node plain(Node term, Graph graph) {
    if (term.isTripleTerm()) {
      Node triple = createBlankNode();
      graph.add(triple, RDF.Nodes.subject, plain(term.getTriple().getSubject(), graph));
      graph.add(triple, RDF.Nodes.predicate, term.getTriple().getPredicate());
      graph.add(triple, RDF.Nodes.object, plain(term.getTriple().getObject(), graph));
      return triple;
    }
    NodeValue value = NodeValue.makeNode(term);
    if (value.isBoolean()) {
      return NodeValue.booleanReturn(value.getBoolean()).asNode();
    }
    if (value.isNumber() && Double.isFinite(value.getDouble())) {
      String canonical =
          new BigDecimal(term.getLiteralLexicalForm()).stripTrailingZeros().toPlainString();
      return NodeFactory.createLiteralDT(canonical, term.getLiteralDatatype());
    }
    return term;
  }
}
