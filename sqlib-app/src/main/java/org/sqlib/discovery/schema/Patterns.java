package org.sqlib.discovery.schema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.Syntax;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunctionOp;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Path2;
import org.apache.jena.sparql.path.Path;
import org.apache.jena.sparql.syntax.Element;
import org.apache.jena.sparql.syntax.ElementFilter;
import org.apache.jena.sparql.syntax.ElementGroup;
import org.apache.jena.sparql.syntax.ElementMinus;
import org.apache.jena.sparql.syntax.ElementNamedGraph;
import org.apache.jena.sparql.syntax.ElementOptional;
import org.apache.jena.sparql.syntax.ElementPathBlock;
import org.apache.jena.sparql.syntax.ElementSubQuery;
import org.apache.jena.sparql.syntax.ElementUnion;
import org.jspecify.annotations.Nullable;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.BoundQuery;

/** The triple patterns of a query, and the properties in its paths. SERVICE is another store's. */
public record Patterns(List<Triple> triples, List<String> pathSteps) {
  /** Nothing for an update, or for vendor syntax. */
  public static Patterns of(SparqlTemplate template, boolean inNamedGraphs) {
    var patterns = new Patterns(new ArrayList<>(), new ArrayList<>());
    if (!template.isUpdate() && !template.isVendorSyntax()) {
      Query query = new Query();
      query.getPrefixMapping().setNsPrefixes(template.prefixes());
      QueryFactory.parse(query, template.text(), BoundQuery.DEFAULT_BASE, Syntax.syntaxSPARQL_12);
      patterns.collect(query.getQueryPattern(), inNamedGraphs);
    }
    return patterns;
  }

  public Set<String> iris() {
    Set<String> iris = new HashSet<>(pathSteps);
    for (Triple triple : triples) {
      for (Node term : List.of(triple.getPredicate(), triple.getObject())) {
        if (term.isURI()) {
          iris.add(term.getURI());
        }
      }
    }
    return iris;
  }

  private void collect(@Nullable Element element, boolean inNamedGraphs) {
    if (element instanceof ElementPathBlock block) {
      for (TriplePath pattern : block.getPattern()) {
        if (pattern.isTriple()) {
          triples.add(pattern.asTriple());
        } else {
          collect(pattern.getPath());
        }
      }
    } else if (element instanceof ElementGroup group) {
      group.getElements().forEach(part -> collect(part, inNamedGraphs));
    } else if (element instanceof ElementUnion union) {
      union.getElements().forEach(part -> collect(part, inNamedGraphs));
    } else if (element instanceof ElementOptional optional) {
      collect(optional.getOptionalElement(), inNamedGraphs);
    } else if (element instanceof ElementMinus minus) {
      collect(minus.getMinusElement(), inNamedGraphs);
    } else if (element instanceof ElementSubQuery subquery) {
      collect(subquery.getQuery().getQueryPattern(), inNamedGraphs);
    } else if (element instanceof ElementNamedGraph graph && inNamedGraphs) {
      collect(graph.getElement(), true);
    } else if (element instanceof ElementFilter filter) {
      collect(filter.getExpr(), inNamedGraphs);
    }
  }

  private void collect(Expr expression, boolean inNamedGraphs) {
    if (expression instanceof ExprFunctionOp exists) {
      collect(exists.getElement(), inNamedGraphs);
    } else if (expression instanceof ExprFunction function) {
      function.getArgs().forEach(argument -> collect(argument, inNamedGraphs));
    }
  }

  private void collect(Path path) {
    if (path instanceof P_Path0 step) {
      pathSteps.add(step.getNode().getURI());
    } else if (path instanceof P_Path1 one) {
      collect(one.getSubPath());
    } else if (path instanceof P_Path2 two) {
      collect(two.getLeft());
      collect(two.getRight());
    }
  }
}
