package org.sqlib.sparql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.query.SortCondition;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprAggregator;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunctionOp;
import org.apache.jena.sparql.expr.ExprList;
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

/** Visits every graph pattern and expression. Jena's own walker skips subqueries and EXISTS. */
final class Patterns {
  private Patterns() {}

  static void walk(Element element, Consumer<Object> visitor) {
    visitor.accept(element);
    if (element instanceof ElementGroup group) {
      group.getElements().forEach(part -> walk(part, visitor));
    } else if (element instanceof ElementUnion union) {
      union.getElements().forEach(branch -> walk(branch, visitor));
    } else if (element instanceof ElementOptional optional) {
      walk(optional.getOptionalElement(), visitor);
    } else if (element instanceof ElementMinus minus) {
      walk(minus.getMinusElement(), visitor);
    } else if (element instanceof ElementNamedGraph graph) {
      walk(graph.getElement(), visitor);
    } else if (element instanceof ElementService service) {
      walk(service.getElement(), visitor);
    } else if (element instanceof ElementFilter filter) {
      walk(filter.getExpr(), visitor);
    } else if (element instanceof ElementBind bind) {
      walk(bind.getExpr(), visitor);
    } else if (element instanceof ElementSubQuery subquery) {
      walk(subquery.getQuery(), visitor);
    }
  }

  private static void walk(Query query, Consumer<Object> visitor) {
    if (query.getQueryPattern() != null) {
      walk(query.getQueryPattern(), visitor);
    }
    if (query.hasValues()) {
      visitor.accept(trailingValues(query));
    }
    List<Expr> expressions = new ArrayList<>(query.getProject().getExprs().values());
    expressions.addAll(query.getGroupBy().getExprs().values());
    expressions.addAll(query.getHavingExprs());
    expressions.addAll(sortKeys(query));
    expressions.forEach(expression -> walk(expression, visitor));
  }

  private static void walk(Expr expression, Consumer<Object> visitor) {
    visitor.accept(expression);
    if (expression instanceof ExprFunctionOp exists) {
      walk(exists.getElement(), visitor);
    }
    operands(expression).forEach(operand -> walk(operand, visitor));
  }

  static List<Expr> operands(Expr expression) {
    if (expression instanceof ExprAggregator aggregate) {
      ExprList operands = aggregate.getAggregator().getExprList();
      return operands == null ? List.of() : operands.getList();
    }
    return expression instanceof ExprFunction function ? function.getArgs() : List.of();
  }

  static List<Expr> sortKeys(Query query) {
    return query.hasOrderBy()
        ? query.getOrderBy().stream().map(SortCondition::getExpression).toList()
        : List.of();
  }

  static ElementData trailingValues(Query query) {
    return new ElementData(query.getValuesVariables(), query.getValuesData());
  }

  /** Whether the element itself, and not one inside it, matches the variable against data. */
  static boolean matches(Element element, Var variable) {
    if (element instanceof ElementNamedGraph graph) {
      return mentions(graph.getGraphNameNode(), variable);
    } else if (element instanceof ElementService service) {
      return mentions(service.getServiceNode(), variable);
    } else if (element instanceof ElementPathBlock block) {
      return block.getPattern().getList().stream().anyMatch(path -> mentions(path, variable));
    }
    return element instanceof ElementTriplesBlock block
        && block.getPattern().getList().stream().anyMatch(triple -> mentions(triple, variable));
  }

  private static boolean mentions(TriplePath path, Var variable) {
    return path.isTriple()
        ? mentions(path.asTriple(), variable)
        : mentions(path.getSubject(), variable) || mentions(path.getObject(), variable);
  }

  static boolean mentions(Triple triple, Var variable) {
    return mentions(triple.getSubject(), variable)
        || mentions(triple.getPredicate(), variable)
        || mentions(triple.getObject(), variable);
  }

  static boolean mentions(Node node, Var variable) {
    return node.isTripleTerm() ? mentions(node.getTriple(), variable) : variable.equals(node);
  }

  static boolean projects(Query query, Var variable) {
    return query.isQueryResultStar() || query.getProject().contains(variable);
  }

  static boolean isSlot(ElementData values) {
    return !values.getVars().isEmpty()
        && values.getRows().size() == 1
        && values.getRows().get(0).isEmpty();
  }
}
