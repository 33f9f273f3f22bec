package org.sqlib.srl.syntax;

import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/**
 * A rule. Blank nodes occur only in its head; in the body they have become hidden variables.
 *
 * @param ground whether the body matches the base graph alone
 */
public record Rule(
    @Nullable String name,
    List<Triple> head,
    boolean ground,
    List<Element> body,
    Position position) {

  /** Whether the rule can make new terms, so that firing it again might never end. */
  public boolean runsOnce() {
    return body.stream()
            .anyMatch(e -> e instanceof Element.Assignment || e instanceof Element.Group)
        || head.stream().anyMatch(Rule::makesTerms);
  }

  private static boolean makesTerms(Triple template) {
    for (Node term : Terms.leaves(template)) {
      if (term.isBlank()) {
        return true;
      }
    }
    return isOpenTripleTerm(template.getSubject()) || isOpenTripleTerm(template.getObject());
  }

  private static boolean isOpenTripleTerm(Node term) {
    return term.isTripleTerm() && Terms.hasVariable(term);
  }

  /** How messages refer to the rule. */
  public String label() {
    return name == null ? "the rule at " + position : "<" + name + "> (" + position + ")";
  }
}
