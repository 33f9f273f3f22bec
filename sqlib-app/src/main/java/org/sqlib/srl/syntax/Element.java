package org.sqlib.srl.syntax;

import java.util.List;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;

/** One step of a rule's body. */
public sealed interface Element {
  Position position();

  /** A triple pattern. */
  record Pattern(Triple triple, Position position) implements Element {}

  /** FILTER. */
  record Filter(Expr condition, Position position) implements Element {}

  /** SET. */
  record Assignment(Var target, Expr value, Position position) implements Element {}

  /** NOT, or NOT GROUND. */
  record Negation(boolean ground, List<Element> block, Position position) implements Element {}

  /** GROUP; it has no keys when it has no BY. */
  record Group(List<Var> keys, List<Element> block, List<Aggregate> aggregates, Position position)
      implements Element {}
}
