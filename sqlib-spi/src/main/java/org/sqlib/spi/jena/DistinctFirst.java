package org.sqlib.spi.jena;

import org.apache.jena.query.SortCondition;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.algebra.TransformCopy;
import org.apache.jena.sparql.algebra.op.OpDistinct;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpProject;

/** Drops repeated rows before sorting, where the sort reads only what is selected. */
final class DistinctFirst extends TransformCopy {
  @Override
  public Op transform(OpDistinct distinct, Op rows) {
    if (rows instanceof OpProject project && project.getSubOp() instanceof OpOrder order) {
      var keys = order.getConditions().stream().map(SortCondition::getExpression).toList();
      if (project.getVars().containsAll(Scope.read(keys))) {
        return order.copy(distinct.copy(project.copy(order.getSubOp())));
      }
    }
    return super.transform(distinct, rows);
  }
}
