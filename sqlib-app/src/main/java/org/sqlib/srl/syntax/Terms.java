package org.sqlib.srl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction;

/** Questions about the terms of patterns, which may nest. */
public final class Terms {
  /** No written variable can start like this. */
  private static final String HIDDEN = "_:";

  private Terms() {}

  /** The variable that stands for a body's blank node or for a link in a path. */
  static Var hidden(String label) {
    return Var.alloc(HIDDEN + label);
  }

  public static boolean isHidden(Var variable) {
    return variable.getVarName().startsWith(HIDDEN);
  }

  /** A variable as its author wrote it. */
  public static String written(Var variable) {
    return isHidden(variable) ? variable.getVarName() : "?" + variable.getVarName();
  }

  public static Stream<Node> parts(Triple triple) {
    return Stream.of(triple.getSubject(), triple.getPredicate(), triple.getObject());
  }

  /** The terms that are not triple terms, at any depth. */
  public static List<Node> leaves(Triple triple) {
    boolean isFlat = !triple.getSubject().isTripleTerm() && !triple.getObject().isTripleTerm();
    return isFlat
        ? List.of(triple.getSubject(), triple.getPredicate(), triple.getObject())
        : parts(triple)
            .flatMap(t -> t.isTripleTerm() ? leaves(t.getTriple()).stream() : Stream.of(t))
            .toList();
  }

  public static List<Var> variables(Triple triple) {
    List<Var> variables = new ArrayList<>();
    for (Node term : leaves(triple)) {
      if (term.isVariable()) {
        variables.add(Var.alloc(term));
      }
    }
    return variables;
  }

  public static boolean hasVariable(Node term) {
    return term.isTripleTerm()
        ? leaves(term.getTriple()).stream().anyMatch(Node::isVariable)
        : term.isVariable();
  }

  /** The same triple, with every leaf replaced. */
  public static Triple map(Triple triple, UnaryOperator<Node> replacement) {
    return Triple.create(
        map(triple.getSubject(), replacement),
        map(triple.getPredicate(), replacement),
        map(triple.getObject(), replacement));
  }

  private static Node map(Node term, UnaryOperator<Node> replacement) {
    return term.isTripleTerm()
        ? NodeFactory.createTripleTerm(map(term.getTriple(), replacement))
        : replacement.apply(term);
  }

  /** Whether a triple is RDF, or a template can become RDF. */
  public static boolean isLegal(Triple triple) {
    Node subject = triple.getSubject();
    Node predicate = triple.getPredicate();
    Node object = triple.getObject();
    return !subject.isLiteral()
        && !subject.isTripleTerm()
        && (predicate.isURI() || predicate.isVariable())
        && (!object.isTripleTerm() || isLegal(object.getTriple()));
  }

  /** An expression and everything in it. */
  public static List<Expr> subexpressions(Expr root) {
    List<Expr> found = new ArrayList<>(List.of(root));
    for (int next = 0; next < found.size(); next++) {
      if (found.get(next) instanceof ExprFunction call) {
        found.addAll(call.getArgs());
      }
    }
    return found;
  }

  public static List<Var> variables(Expr expression) {
    return subexpressions(expression).stream().filter(Expr::isVariable).map(Expr::asVar).toList();
  }
}
