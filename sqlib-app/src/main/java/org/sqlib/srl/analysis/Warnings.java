package org.sqlib.srl.analysis;

import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.Expr;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.Sandbox;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Position;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.Terms;

/** Finds what is legal SRL but would silently derive nothing. */
final class Warnings {
  private Warnings() {}

  static List<Issue> about(Rule rule) {
    List<Issue> warnings = new ArrayList<>(about(rule.head(), rule.position()));
    findUnknownFunctions(rule.body(), warnings);
    return warnings;
  }

  static List<Issue> about(List<Triple> triples, Position at) {
    return triples.stream()
        .filter(triple -> !Terms.isLegal(triple))
        .limit(1)
        .map(
            triple ->
                Issue.warning(
                    NodeFmtLib.str(triple)
                        + " is left out, because a subject must be an IRI or a blank node.",
                    at))
        .toList();
  }

  private static void findUnknownFunctions(List<Element> block, List<Issue> warnings) {
    for (Element element : block) {
      if (element instanceof Element.Filter filter) {
        findUnknownFunctions(filter.condition(), filter.position(), warnings);
      } else if (element instanceof Element.Assignment assignment) {
        findUnknownFunctions(assignment.value(), assignment.position(), warnings);
      } else if (element instanceof Element.Negation negation) {
        findUnknownFunctions(negation.block(), warnings);
      } else if (element instanceof Element.Group group) {
        findUnknownFunctions(group.block(), warnings);
      }
    }
  }

  private static void findUnknownFunctions(Expr expression, Position at, List<Issue> warnings) {
    try {
      for (Expr part : Terms.subexpressions(Sandbox.guard(expression))) {
        if (part instanceof E_Function call
            && !Sandbox.functions().isRegistered(call.getFunctionIRI())) {
          warnings.add(
              Issue.warning(
                  "<"
                      + call.getFunctionIRI()
                      + "> is not a known function, so every call of it is an error that drops the solution.",
                  at));
        }
      }
    } catch (SqlibException refused) {
      warnings.add(Issue.error(Issue.Stage.EVALUATION, refused.detail(), at));
    }
  }
}
