package org.sqlib.spi.jena;

import java.util.List;
import java.util.Optional;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_SameTerm;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.jspecify.annotations.Nullable;

/**
 * A condition that equates two variables, so that a block can look one up by the other's value.
 *
 * @param outer the one that no pattern of the block binds, if either
 * @param byTerm whether they are equal only as the same term, whatever their values
 */
record Equality(Var left, Var right, @Nullable Var outer, boolean byTerm) {
  static Optional<Equality> of(Expr condition, List<Pattern> patterns, List<Var> own) {
    if (!(condition instanceof E_Equals || condition instanceof E_SameTerm)
        || !(condition instanceof ExprFunction2 equal)
        || !equal.getArg1().isVariable()
        || !equal.getArg2().isVariable()) {
      return Optional.empty();
    }
    Var left = equal.getArg1().asVar();
    Var right = equal.getArg2().asVar();
    if (left.equals(right) || !(own.contains(left) || own.contains(right))) {
      return Optional.empty();
    }
    Var outer = own.contains(left) ? (own.contains(right) ? null : right) : left;
    boolean byTerm =
        condition instanceof E_SameTerm
            || patterns.stream()
                .anyMatch(one -> one.makesResource(left) || one.makesResource(right));
    return Optional.of(new Equality(left, right, outer, byTerm));
  }

  /** Whether, for this row coming in, a lookup finds all that the condition lets through. */
  boolean allowsLookup(Binding row) {
    return (outer == null || row.contains(outer))
        && (byTerm
            || EqualTerms.canBeListed(row.get(left))
            || EqualTerms.canBeListed(row.get(right)));
  }
}
