package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.core.VarExprList;
import org.apache.jena.sparql.expr.E_Bound;
import org.apache.jena.sparql.expr.E_Coalesce;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.ExprFunctionOp;
import org.apache.jena.sparql.expr.ExprTripleTerm;
import org.apache.jena.sparql.modify.request.UpdateDeleteWhere;
import org.apache.jena.sparql.modify.request.UpdateModify;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementBind;
import org.apache.jena.sparql.syntax.ElementData;
import org.apache.jena.sparql.syntax.ElementFilter;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementMinus;
import org.apache.jena.sparql.syntax.ElementNamedGraph;
import org.apache.jena.sparql.syntax.ElementOptional;
import org.apache.jena.sparql.syntax.ElementPathBlock;
import org.apache.jena.sparql.syntax.ElementService;
import org.apache.jena.sparql.syntax.ElementSubQuery;
import org.apache.jena.sparql.syntax.ElementTriplesBlock;
import org.apache.jena.sparql.syntax.ElementUnion;
import org.apache.jena.update.Update;
import org.apache.jena.update.UpdateRequest;
import org.jspecify.annotations.Nullable;

/**
 * Follows one slot variable through SPARQL's bottom-up scope. Occurrences that are joined on the
 * variable form one set, and a use is within reach when its set holds a slot.
 */
final class Reach {
  private static final String IN_FILTER =
      "a FILTER reads it. Move the slot into the same { } as that FILTER";
  private static final String IN_BIND =
      "a BIND reads it. Move the slot into the same { } as that BIND, before it";
  private static final String IN_MODIFIER =
      "a SELECT, GROUP BY, HAVING or ORDER BY uses it. Move the slot into that query's WHERE { }";
  private static final String IN_TEMPLATE =
      "a template uses it. Put the slot directly in the WHERE { } that fills that template";
  private static final String IN_DELETE_WHERE =
      "DELETE WHERE uses it. Write DELETE { } WHERE { } with the slot inside WHERE";
  private static final String IN_PATTERN =
      "a pattern uses it. Move or repeat the slot inside the same { } as that pattern";
  private static final String IN_SUBQUERY =
      "a subquery uses it without projecting it. Move or repeat the slot inside that subquery";
  private static final String IN_AGGREGATE =
      "an aggregate is computed before the slot applies. Move the slot inside that WHERE { }";

  /** A set of joined occurrences, as a union-find tree. */
  private static final class Joined {
    Joined parent = this;
    boolean hasSlot;
    @Nullable String cutOffBy;

    Joined root() {
      Joined root = this;
      while (root.parent != root) {
        root.parent = root.parent.parent;
        root = root.parent;
      }
      return root;
    }
  }

  /**
   * The variable at one point of the query.
   *
   * @param joined null where it is not in scope
   * @param matched whether something other than a slot can have bound it
   */
  private record Flow(@Nullable Joined joined, boolean matched) {
    static final Flow ABSENT = new Flow(null, false);

    Flow join(Flow other) {
      if (joined == null || other.joined == null) {
        return joined == null ? other : this;
      }
      Joined root = joined.root();
      root.hasSlot |= other.joined.root().hasSlot;
      other.joined.root().parent = root;
      return new Flow(root, matched || other.matched);
    }

    void cutOff(String advice) {
      if (joined != null && joined.root().cutOffBy == null) {
        joined.root().cutOffBy = advice;
      }
    }
  }

  private record Use(Joined joined, String advice) {}

  private final Var variable;
  private final List<Use> uses = new ArrayList<>();
  private boolean inPattern;
  private boolean readUnguarded;
  private boolean filteredUnguarded;
  private boolean guardedByBind;
  private boolean onlySlotFillsStar;

  private Reach(Var variable) {
    this.variable = variable;
  }

  static Reach of(Var variable, Query query) {
    Reach reach = new Reach(variable);
    reach.query(query, Flow.ABSENT);
    return reach;
  }

  static Reach of(Var variable, UpdateRequest request) {
    Reach reach = new Reach(variable);
    for (Update update : request) {
      if (update instanceof UpdateModify modify) {
        Flow where = reach.pattern(modify.getWherePattern(), Flow.ABSENT);
        reach.template(modify.getDeleteQuads(), where, IN_TEMPLATE);
        reach.template(modify.getInsertQuads(), where, IN_TEMPLATE);
      } else if (update instanceof UpdateDeleteWhere delete) {
        reach.template(delete.getQuads(), Flow.ABSENT, IN_DELETE_WHERE);
      }
    }
    return reach;
  }

  /** A use that no slot reaches, and what to do about it. */
  Optional<String> unreachedUse() {
    return uses.stream()
        .filter(use -> !use.joined().root().hasSlot)
        .findFirst()
        .map(use -> Optional.ofNullable(use.joined().root().cutOffBy).orElse(use.advice()));
  }

  boolean isUsed() {
    return !uses.isEmpty();
  }

  /** Whether expressions would fail without a value. */
  boolean needsValue() {
    return !guardedByBind && (filteredUnguarded || (readUnguarded && !inPattern));
  }

  /** Whether the query still has the variable, and the same columns, without the slot. */
  boolean outlivesSlot() {
    return inPattern && !onlySlotFillsStar;
  }

  /** {@code outer} is the solution that an enclosing EXISTS substitutes. */
  private Flow pattern(Element element, Flow outer) {
    if (element instanceof ElementGroup group) {
      return group(group, outer, outer);
    } else if (element instanceof ElementUnion union) {
      Flow flow = Flow.ABSENT;
      for (Element branch : union.getElements()) {
        flow = flow.join(pattern(branch, outer));
      }
      return flow;
    } else if (element instanceof ElementNamedGraph graph) {
      return matchedIf(Patterns.matches(graph, variable)).join(pattern(graph.getElement(), outer));
    } else if (element instanceof ElementService service) {
      Flow endpoint =
          Patterns.matches(service, variable) ? use(Flow.ABSENT, IN_PATTERN) : Flow.ABSENT;
      return endpoint.join(pattern(service.getElement(), outer));
    } else if (element instanceof ElementSubQuery subquery) {
      return subquery(subquery.getQuery(), outer);
    } else if (element instanceof ElementData values) {
      return values(values);
    } else if (element instanceof ElementPathBlock || element instanceof ElementTriplesBlock) {
      return matchedIf(Patterns.matches(element, variable));
    }
    throw new IllegalArgumentException("Not standard SPARQL: " + element.getClass());
  }

  /** {@code filtersSee} is wider than {@code outer} in an OPTIONAL, whose filters see its left. */
  private Flow group(ElementGroup group, Flow outer, Flow filtersSee) {
    Flow flow = Flow.ABSENT;
    List<Expr> filters = new ArrayList<>();
    for (Element element : group.getElements()) {
      if (element instanceof ElementFilter filter) {
        filters.add(filter.getExpr());
      } else if (element instanceof ElementBind bind) {
        guardedByBind |= testsBound(bind.getExpr());
        read(bind.getExpr(), flow.join(outer), flow.join(outer), IN_BIND);
        flow = flow.join(matchedIf(bind.getVar().equals(variable)));
      } else if (element instanceof ElementOptional optional) {
        flow =
            flow.join(
                optional.getOptionalElement() instanceof ElementGroup right
                    ? group(right, outer, flow.join(outer))
                    : pattern(optional.getOptionalElement(), outer));
      } else if (element instanceof ElementMinus minus) {
        pattern(minus.getMinusElement(), outer).join(flow.join(outer));
      } else {
        flow = flow.join(pattern(element, outer));
      }
    }
    for (Expr filter : filters) {
      read(filter, flow.join(filtersSee), flow.join(filtersSee), IN_FILTER);
    }
    return flow;
  }

  private Flow subquery(Query query, Flow outer) {
    boolean projected = Patterns.projects(query, variable);
    Flow flow = query(query, projected ? outer : Flow.ABSENT);
    if (projected) {
      return flow;
    }
    flow.cutOff(IN_SUBQUERY);
    return Flow.ABSENT;
  }

  private Flow query(Query query, Flow outer) {
    Flow where =
        query.getQueryPattern() == null
            ? outer
            : pattern(query.getQueryPattern(), outer).join(outer);
    Flow flow = where;
    if (query.hasGroupBy() || query.hasAggregators()) {
      VarExprList keys = query.getGroupBy();
      keys.getExprs().values().forEach(key -> read(key, where, where, IN_MODIFIER));
      if (!keys.contains(variable)) {
        where.cutOff(query.hasValues() ? IN_AGGREGATE : IN_SUBQUERY);
        flow = Flow.ABSENT;
      } else if (keys.hasExpr(variable)) {
        flow = matchedIf(true);
      } else {
        // A key that WHERE lacks is unbound: a trailing slot would only relabel the group.
        flow = use(where, IN_MODIFIER);
      }
    }
    VarExprList project = query.getProject();
    for (Var column : project.getVars()) {
      if (project.hasExpr(column)) {
        read(project.getExpr(column), flow, where, IN_MODIFIER);
        flow = flow.join(matchedIf(column.equals(variable)));
      }
    }
    for (Expr condition : query.getHavingExprs()) {
      read(condition, flow, where, IN_MODIFIER);
    }
    if (query.hasValues()) {
      flow = flow.join(values(Patterns.trailingValues(query)));
    }
    for (Expr key : Patterns.sortKeys(query)) {
      read(key, flow, where, IN_MODIFIER);
    }
    if (query.isConstructType()) {
      template(query.getConstructTemplate().getQuads(), flow, IN_TEMPLATE);
    } else if (project.contains(variable)) {
      onlySlotFillsStar |= query.isQueryResultStar() && !flow.matched();
      flow = use(flow, IN_MODIFIER);
    }
    return flow;
  }

  private Flow values(ElementData values) {
    if (!values.getVars().contains(variable) || !Patterns.isSlot(values)) {
      return matchedIf(values.getVars().contains(variable));
    }
    Joined slot = new Joined();
    slot.hasSlot = true;
    return new Flow(slot, false);
  }

  private void template(List<Quad> quads, Flow where, String advice) {
    if (quads.stream()
        .anyMatch(
            quad ->
                Patterns.mentions(quad.getGraph(), variable)
                    || Patterns.mentions(quad.asTriple(), variable))) {
      use(where, advice);
    }
  }

  private void read(Expr expression, Flow flow, Flow ungrouped, String advice) {
    read(expression, flow, ungrouped, advice, testsBound(expression));
  }

  private void read(Expr expression, Flow flow, Flow ungrouped, String advice, boolean guarded) {
    if (expression instanceof ExprFunctionOp exists) {
      pattern(exists.getElement(), flow).join(flow);
    } else if ((expression.isVariable() && expression.asVar().equals(variable))
        || (expression instanceof ExprTripleTerm term
            && Patterns.mentions(term.getNode(), variable))) {
      use(flow, advice);
      if (!guarded && !flow.matched()) {
        readUnguarded = true;
        filteredUnguarded |= advice.equals(IN_FILTER);
      }
    }
    Flow inner = expression instanceof ExprAggregator ? ungrouped : flow;
    for (Expr operand : Patterns.operands(expression)) {
      read(operand, inner, ungrouped, advice, guarded || expression instanceof E_Coalesce);
    }
  }

  private boolean testsBound(Expr expression) {
    if (expression instanceof E_Bound bound) {
      return variable.equals(bound.getArg().asVar());
    }
    for (Expr operand : Patterns.operands(expression)) {
      if (testsBound(operand)) {
        return true;
      }
    }
    return false;
  }

  private Flow matchedIf(boolean bindsVariable) {
    inPattern |= bindsVariable;
    return bindsVariable ? use(new Flow(null, true), IN_PATTERN) : Flow.ABSENT;
  }

  private Flow use(Flow flow, String advice) {
    Joined joined = flow.joined() == null ? new Joined() : flow.joined();
    uses.add(new Use(joined, advice));
    return new Flow(joined, flow.matched());
  }
}
