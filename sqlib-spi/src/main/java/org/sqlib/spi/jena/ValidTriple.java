package org.sqlib.spi.jena;

import org.apache.jena.graph.Node;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.NodeValue;

/** Passes on what TRIPLE made unless it is not RDF, which Jena lets through. */
final class ValidTriple extends ExprFunction1 {
  ValidTriple(Expr triple) {
    super(triple, "validTriple");
  }

  @Override
  public NodeValue eval(NodeValue triple) {
    Node subject = triple.asNode().getTriple().getSubject();
    if (!subject.isURI() && !subject.isBlank()) {
      throw new ExprEvalException("A triple's subject is an IRI or a blank node");
    }
    return triple;
  }

  @Override
  public Expr copy(Expr triple) {
    return new ValidTriple(triple);
  }
}
