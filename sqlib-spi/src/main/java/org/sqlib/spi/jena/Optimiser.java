package org.sqlib.spi.jena;

import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.optimize.TransformFilterConjunction;
import org.apache.jena.sparql.algebra.optimize.TransformScopeRename;
import org.apache.jena.sparql.algebra.optimize.TransformSimplify;
import org.sqlib.spi.Cancellation;

/**
 * The rewrites that keep a query's answers. Jena's own join and filter rewrites do not: they lose
 * rows beside UNDEF, repeat rows under a disjunction, and merge rows that enter a DISTINCT.
 */
final class Optimiser {
  private Optimiser() {}

  static Op optimise(Op algebra, Slots slots, Cancellation cancellation) {
    Op op = Transformer.transform(new TransformSimplify(), slots.withSamples(algebra));
    op = slots.withArguments(TransformScopeRename.transform(op));
    op = Transformer.transform(new TransformFilterConjunction(), op);
    op = Transformer.transform(new JoinStrategy(cancellation), op);
    op = Transformer.transform(new DistinctFirst(), op);
    op = Transformer.transform(new Block.Gather(), op);
    return Transformer.transform(new FilterPlacement(cancellation), op);
  }
}
