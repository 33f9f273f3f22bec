package org.sqlib.spi.jena;

import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.Transformer;
import org.apache.jena.sparql.algebra.optimize.TransformExtendCombine;
import org.apache.jena.sparql.algebra.optimize.TransformFilterConjunction;
import org.apache.jena.sparql.algebra.optimize.TransformJoinStrategy;
import org.apache.jena.sparql.algebra.optimize.TransformMergeBGPs;
import org.apache.jena.sparql.algebra.optimize.TransformPathFlatten;
import org.apache.jena.sparql.algebra.optimize.TransformScopeRename;
import org.apache.jena.sparql.algebra.optimize.TransformSimplify;

/**
 * The rewrites that keep a query's answers. Jena's filter rewrites are left out: they lose rows
 * beside UNDEF and repeat rows under a disjunction.
 */
final class Optimiser {
  private Optimiser() {}

  static Op optimise(Op algebra) {
    Op op = Transformer.transform(new TransformSimplify(), algebra);
    op = TransformScopeRename.transform(op);
    op = Transformer.transform(new TransformPathFlatten(), op);
    op = Transformer.transform(new TransformMergeBGPs(), op);
    op = Transformer.transform(new TransformFilterConjunction(), op);
    op = Transformer.transform(new TransformJoinStrategy(), op);
    op = Transformer.transform(new TransformMergeBGPs(), op);
    return Transformer.transform(new TransformExtendCombine(), op);
  }
}
