package org.sqlib.patch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementNamedGraph;

/**
 * An operation's pattern as a query.
 *
 * @param reads patterns that cover every quad on which its rows can depend
 */
record Where(String query, List<Quad> reads) {
  private static final Quad ANYTHING = Quad.create(Node.ANY, Node.ANY, Node.ANY, Node.ANY);

  static Where of(List<Quad> patterns) {
    String text = patterns.stream().map(Sparql::pattern).collect(Collectors.joining("\n"));
    return new Where("SELECT * {\n" + text + "\n}", patterns);
  }

  static Where of(UpdateModify operation) {
    Query query = new Query();
    query.setQuerySelectType();
    query.setQueryResultStar(true);
    operation.getUsing().forEach(graph -> query.addGraphURI(graph.getURI()));
    operation.getUsingNamed().forEach(graph -> query.addNamedGraphURI(graph.getURI()));
    Element pattern = operation.getWherePattern();
    if (operation.getWithIRI() != null && !query.hasDatasetDescription()) {
      ElementGroup within = new ElementGroup();
      within.addElement(new ElementNamedGraph(operation.getWithIRI(), pattern));
      pattern = within;
    }
    query.setQueryPattern(pattern);
    return new Where(query.toString(), readBy(pattern));
  }

  boolean mayRead(Quad quad) {
    return reads.stream()
        .anyMatch(
            pattern ->
                isInGraph(quad, pattern.getGraph())
                    && covers(pattern.getSubject(), quad.getSubject())
                    && covers(pattern.getPredicate(), quad.getPredicate())
                    && covers(pattern.getObject(), quad.getObject()));
  }

  private static boolean isInGraph(Quad quad, Node graph) {
    if (graph.equals(Node.ANY)) {
      return true;
    }
    return quad.isDefaultGraph() ? Quad.isDefaultGraph(graph) : covers(graph, quad.getGraph());
  }

  /** A literal covers any term, since a store may match literals by value. */
  private static boolean covers(Node pattern, Node term) {
    return !pattern.isURI() || pattern.equals(term);
  }

  private static List<Quad> readBy(Element pattern) {
    List<Quad> reads = new ArrayList<>();
    var collector =
        new OpVisitorBase() {
          @Override
          public void visit(OpBGP block) {
            for (Triple triple : block.getPattern()) {
              reads.add(Quad.create(Node.ANY, triple));
            }
          }

          @Override
          public void visit(OpPath path) {
            reads.add(ANYTHING);
          }

          /** Which graphs exist matters too, unless the graph's own triples must match. */
          @Override
          public void visit(OpGraph graph) {
            if (!(graph.getSubOp() instanceof OpBGP)) {
              reads.add(Quad.create(graph.getNode(), Node.ANY, Node.ANY, Node.ANY));
            }
          }
        };
    Walker.walk(Algebra.compile(pattern), collector, new ExprVisitorBase());
    return reads;
  }
}
