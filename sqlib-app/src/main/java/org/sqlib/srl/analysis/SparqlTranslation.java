package org.sqlib.srl.analysis;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.atlas.io.IndentedLineBuffer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.shared.PrefixMapping;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.expr.E_IRI;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.serializer.SerializationContext;
import org.apache.jena.sparql.util.ExprUtils;
import org.apache.jena.sparql.util.FmtUtils;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Aggregate;
import org.sqlib.srl.syntax.Element;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.Terms;

/** Writes one firing of a well-formed rule in SPARQL 1.2. */
public final class SparqlTranslation {
  /** Where ground patterns look: SPARQL cannot otherwise tell the base graph from inferences. */
  public static final String BASE_GRAPH = "urn:sqlib:base";

  private static final int MAX_CHARACTERS = 1 << 22;

  /** What the translation is. */
  public enum Form {
    @JsonProperty("insert")
    INSERT,
    @JsonProperty("construct")
    CONSTRUCT
  }

  private final SerializationContext context;
  private final Map<Node, Node> renamed = new HashMap<>();
  private final String hiddenPrefix;
  private @Nullable String base;

  private SparqlTranslation(Rule rule, Map<String, String> prefixes) {
    context = new SerializationContext(PrefixMapping.Factory.create().setNsPrefixes(prefixes));
    String written = rule.body().toString();
    String prefix = "_b";
    while (written.contains("?" + prefix)) {
      prefix = "_" + prefix;
    }
    hiddenPrefix = prefix;
  }

  public static String of(Rule rule, Map<String, String> prefixes, Form form) {
    SparqlTranslation translation = new SparqlTranslation(rule, prefixes);
    String head =
        rule.head().stream()
            .filter(Terms::isLegal)
            .map(translation::triple)
            .collect(Collectors.joining());
    String body = translation.block("", rule.body(), rule.ground());
    String text = form + " " + braced(head) + "WHERE " + braced(body);
    StringBuilder prologue =
        new StringBuilder(translation.base == null ? "" : "BASE <" + translation.base + ">\n");
    prefixes.forEach(
        (prefix, iri) -> {
          if (text.contains(prefix + ":")) {
            prologue.append("PREFIX ").append(prefix).append(": <").append(iri).append(">\n");
          }
        });
    return prologue + text;
  }

  private String block(String start, List<Element> elements, boolean ground) {
    StringBuilder text = new StringBuilder(start);
    Set<Var> bound = new HashSet<>();
    Set<Var> mayBeUnbound = new HashSet<>();
    for (Element element : elements) {
      List<Var> joined =
          element instanceof Element.Pattern pattern
              ? Terms.variables(pattern.triple())
              : element instanceof Element.Group group ? group.keys() : List.of();
      if (joined.stream().anyMatch(mayBeUnbound::contains)) {
        // A join would give a failed assignment a value before FILTER(BOUND(...)) could see it.
        text = new StringBuilder(braced(text.toString()));
        mayBeUnbound.clear();
      }
      if (element instanceof Element.Pattern pattern) {
        String triple = triple(pattern.triple());
        text.append(ground ? "GRAPH <" + BASE_GRAPH + "> { " + triple.strip() + " }\n" : triple);
      } else if (element instanceof Element.Filter filter) {
        text.append("FILTER(").append(expression(filter.condition())).append(")\n");
      } else if (element instanceof Element.Assignment set) {
        text.append("BIND(")
            .append(expression(set.value()))
            .append(" AS ")
            .append(set.target())
            .append(")\n");
        text.append(requireBound(set.target(), bound, mayBeUnbound));
      } else if (element instanceof Element.Negation not) {
        text.append("FILTER NOT EXISTS ")
            .append(braced(block("", not.block(), ground || not.ground())));
      } else if (element instanceof Element.Group group) {
        text.append(subquery(group, text, bound, ground));
        for (Aggregate aggregate : group.aggregates()) {
          bound.add(aggregate.target());
          if (aggregate.kind() != Aggregate.Kind.COUNT) {
            text.append(requireBound(aggregate.target(), bound, mayBeUnbound));
          }
        }
      }
      bound.addAll(joined);
      if (text.length() > MAX_CHARACTERS) {
        throw new SqlibException(
            ErrorCode.TOO_LARGE, "A rule's SPARQL would be too long. Split the rule.");
      }
    }
    return text.toString();
  }

  private static String requireBound(Var target, Set<Var> bound, Set<Var> mayBeUnbound) {
    bound.add(target);
    mayBeUnbound.add(target);
    return "FILTER(BOUND(" + target + "))\n";
  }

  private String subquery(
      Element.Group group, CharSequence before, Set<Var> bound, boolean ground) {
    if (group.keys().isEmpty() && group.aggregates().isEmpty()) {
      return "";
    }
    List<Var> keys = group.keys().stream().distinct().toList();
    List<Var> incoming = keys.stream().filter(bound::contains).toList();
    // A subquery sees nothing outside it, so keys that its leading patterns lack are computed
    // again.
    Set<Var> matched =
        group.block().stream()
            .takeWhile(Element.Pattern.class::isInstance)
            .flatMap(element -> Terms.variables(((Element.Pattern) element).triple()).stream())
            .collect(Collectors.toSet());
    String start =
        matched.containsAll(incoming)
            ? ""
            : braced("SELECT DISTINCT" + names(incoming) + " WHERE " + braced(before.toString()));
    String aggregates =
        group.aggregates().stream().map(SparqlTranslation::aggregate).collect(Collectors.joining());
    return braced(
        "SELECT"
            + names(keys)
            + aggregates
            + " WHERE "
            + braced(block(start, group.block(), ground))
            + (keys.isEmpty() ? "" : "GROUP BY" + names(keys) + "\n"));
  }

  private static String aggregate(Aggregate aggregate) {
    Var argument = aggregate.argument();
    String counted = argument == null ? "*" : (aggregate.distinct() ? "DISTINCT " : "") + argument;
    return " (" + aggregate.kind() + "(" + counted + ") AS " + aggregate.target() + ")";
  }

  private static String names(List<Var> variables) {
    return variables.stream().map(variable -> " " + variable).collect(Collectors.joining());
  }

  private String triple(Triple triple) {
    return terms(Terms.map(triple, this::writable)) + " .\n";
  }

  private String terms(Triple triple) {
    return Terms.parts(triple)
        .map(
            term ->
                term.isTripleTerm()
                    ? "<<( " + terms(term.getTriple()) + " )>>"
                    : FmtUtils.stringForNode(term, context))
        .collect(Collectors.joining(" "));
  }

  /** A blank node's label may not span blocks in SPARQL, so hidden variables get names. */
  private Node writable(Node term) {
    return term instanceof Var variable && Terms.isHidden(variable)
        ? renamed.computeIfAbsent(term, hidden -> Var.alloc(hiddenPrefix + renamed.size()))
        : term;
  }

  private String expression(Expr expression) {
    for (Expr part : Terms.subexpressions(expression)) {
      if (part instanceof E_IRI call) {
        base = call.getParserBase();
      }
    }
    IndentedLineBuffer out = new IndentedLineBuffer();
    ExprUtils.fmtSPARQL(out, expression, context);
    return out.asString();
  }

  private static String braced(String lines) {
    return "{\n" + lines.indent(2) + "}\n";
  }
}
