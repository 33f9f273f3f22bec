package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.ExecutionContext;
import org.apache.jena.sparql.expr.E_Equals;
import org.apache.jena.sparql.expr.E_LogicalOr;
import org.apache.jena.sparql.expr.E_OneOf;
import org.apache.jena.sparql.expr.E_SameTerm;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/**
 * Something that yields triples: a triple pattern, a path, the only values that a condition allows
 * a variable, which come as subjects, or an {@link Equality}, whose subject and object are equal. A
 * position that it does not use holds {@link #UNUSED}.
 */
record Pattern(
    Node subject, Node predicate, Node object, @Nullable Path path, @Nullable Set<Node> allowed) {
  private static final Node UNUSED = RDF.Nodes.nil;
  private static final Node SAME = NodeFactory.createBlankNode();
  private static final int CROSS_PRODUCT = 1000;

  static Pattern of(Triple triple) {
    return new Pattern(triple.getSubject(), triple.getPredicate(), triple.getObject(), null, null);
  }

  static Pattern of(TriplePath path) {
    return path.isTriple()
        ? of(path.asTriple())
        : new Pattern(path.getSubject(), UNUSED, path.getObject(), path.getPath(), null);
  }

  static Pattern of(Equality equality) {
    return new Pattern(equality.left(), SAME, equality.right(), null, null);
  }

  /** The values to try for a variable that a condition compares with a few fixed terms. */
  static Optional<Pattern> candidates(Expr condition) {
    Set<Var> variables = new LinkedHashSet<>();
    Set<Node> values = new LinkedHashSet<>();
    return collect(condition, variables, values) && variables.size() == 1
        ? Optional.of(new Pattern(variables.iterator().next(), UNUSED, UNUSED, null, values))
        : Optional.empty();
  }

  private static boolean collect(Expr condition, Set<Var> variables, Set<Node> values) {
    if (condition instanceof E_LogicalOr either) {
      return collect(either.getArg1(), variables, values)
          && collect(either.getArg2(), variables, values);
    }
    if (condition instanceof E_OneOf in) {
      return in.getRHS().getList().stream()
          .allMatch(value -> collect(in.getLHS(), value, variables, values));
    }
    return (condition instanceof E_Equals || condition instanceof E_SameTerm)
        && condition instanceof ExprFunction2 equal
        && (collect(equal.getArg1(), equal.getArg2(), variables, values)
            || collect(equal.getArg2(), equal.getArg1(), variables, values));
  }

  private static boolean collect(Expr variable, Expr value, Set<Var> variables, Set<Node> values) {
    if (!variable.isVariable()
        || !value.isConstant()
        || !EqualTerms.canBeListed(value.getConstant().asNode())) {
      return false;
    }
    variables.add(variable.asVar());
    values.add(value.getConstant().asNode());
    return true;
  }

  boolean isTriple() {
    return path == null && allowed == null && !isEquality();
  }

  private boolean isEquality() {
    return predicate.equals(SAME);
  }

  /** Whether every match gives the variable an IRI or a blank node. */
  boolean makesResource(Var variable) {
    return isTriple() && (variable.equals(subject) || variable.equals(predicate));
  }

  Stream<Node> terms() {
    return Stream.of(subject, predicate, object);
  }

  Stream<Var> variables() {
    return terms().filter(Node::isVariable).map(Var::alloc);
  }

  /**
   * A guess at how many matches there are once these variables are bound; only the order counts.
   */
  int cost(Set<? extends Node> bound) {
    boolean hasSubject = !subject.isVariable() || bound.contains(subject);
    boolean hasPredicate = !predicate.isVariable() || bound.contains(predicate);
    boolean hasObject = !object.isVariable() || bound.contains(object);
    if (hasSubject && hasPredicate && hasObject) {
      return path == null ? 0 : 1;
    }
    if (isEquality()) {
      return hasSubject || hasObject ? 1 : Integer.MAX_VALUE;
    }
    int cost;
    if (allowed != null) {
      cost = 2;
    } else if (hasSubject) {
      cost = hasPredicate || hasObject ? 4 : 20;
    } else if (hasObject) {
      cost = !hasPredicate ? 40 : predicate.equals(RDF.Nodes.type) ? 10 : 6;
    } else {
      cost = !hasPredicate ? 200 : path == null ? 60 : 100;
    }
    boolean connected =
        bound.isEmpty()
            || bound.contains(subject)
            || bound.contains(predicate)
            || bound.contains(object);
    return cost + (path == null ? 0 : 1) + (connected ? 0 : CROSS_PRODUCT);
  }

  /**
   * The matches for these terms, where {@link Node#ANY} is an unbound variable.
   *
   * @param substituted whether an end's value counts as a constant, as one given to an EXISTS does
   */
  Iterator<Triple> find(Node s, Node p, Node o, ExecutionContext execution, boolean substituted) {
    Graph graph = execution.getActiveGraph();
    if (isTriple()) {
      return graph.find(s, p, o);
    }
    if (path == null) {
      // With its variables bound there is nothing to propose, and the condition decides.
      return s.isConcrete() && o.isConcrete()
          ? Iter.singletonIterator(Triple.create(s, p, o))
          : Iter.iter(allowed != null ? allowed : List.of(s.isConcrete() ? s : o))
              .flatMap(term -> EqualTerms.of(term, graph))
              .map(value -> Triple.create(value, p, value));
    }
    boolean graphNodesOnly = !substituted && subject.isVariable() && object.isVariable();
    return new Paths(execution).find(s, path, o, graphNodesOnly);
  }
}
