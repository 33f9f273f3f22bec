package org.sqlib.sparql;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementData;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementNamedGraph;
import org.apache.jena.sparql.syntax.ElementService;
import org.apache.jena.sparql.syntax.ElementSubQuery;
import org.apache.jena.sparql.syntax.ElementUnion;

/**
 * Whether every pattern with a variable is held to its slot's values. A slot in an OPTIONAL or in
 * one UNION branch is within {@link Reach} of the patterns beside it, but leaves them free.
 */
final class Confinement {
  private final Var variable;

  private Confinement(Var variable) {
    this.variable = variable;
  }

  /** {@code parts} are in the order of {@link Patterns#walk}, so the inner come after the outer. */
  static boolean holds(Var variable, List<Object> parts) {
    Confinement confinement = new Confinement(variable);
    Set<Object> held = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Object part : parts) {
      if (part instanceof ElementSubQuery subquery
          && !Patterns.projects(subquery.getQuery(), variable)) {
        Patterns.walk(subquery, held::remove);
      }
      if (part instanceof Element element && !held.contains(element)) {
        if (confinement.alwaysHasSlot(element, true)) {
          Patterns.walk(element, held::add);
        } else if (Patterns.matches(element, variable)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether each solution has a value of the slot: within the element, or as seen from outside. */
  private boolean alwaysHasSlot(Element element, boolean within) {
    if (element instanceof ElementGroup group) {
      return group.getElements().stream().anyMatch(part -> alwaysHasSlot(part, false));
    } else if (element instanceof ElementUnion union) {
      return union.getElements().stream().allMatch(branch -> alwaysHasSlot(branch, false));
    } else if (element instanceof ElementNamedGraph graph) {
      return alwaysHasSlot(graph.getElement(), false);
    } else if (element instanceof ElementService service) {
      return !service.getSilent() && alwaysHasSlot(service.getElement(), false);
    } else if (element instanceof ElementSubQuery subquery) {
      Query query = subquery.getQuery();
      return (within || Patterns.projects(query, variable))
          && ((query.hasValues() && alwaysHasSlot(Patterns.trailingValues(query), false))
              || (query.getQueryPattern() != null
                  && alwaysHasSlot(query.getQueryPattern(), false)));
    }
    return element instanceof ElementData values
        && Patterns.isSlot(values)
        && values.getVars().contains(variable);
  }
}
