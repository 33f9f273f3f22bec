package org.sqlib.discovery.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.vocabulary.RDF;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;
import org.sqlib.discovery.schema.Schema.Link;
import org.sqlib.sparql.SparqlTemplate;

/** Finds the patterns of a query that cannot match a backend's data, and says what would. */
public final class QueryAdvice {
  private static final int LISTED = 12;

  private final Schema schema;
  private final Map<Node, List<Term>> typesOf = new HashMap<>();
  private final Set<String> advice = new LinkedHashSet<>();

  private QueryAdvice(Schema schema) {
    this.schema = schema;
  }

  public static List<String> on(SparqlTemplate template, Schema schema) {
    Patterns patterns = Patterns.of(template, !schema.graphs().isEmpty());
    var adviser = new QueryAdvice(schema);
    patterns.triples().forEach(adviser::readType);
    patterns.triples().forEach(adviser::checkProperty);
    patterns.pathSteps().forEach(adviser::isKnownProperty);
    return List.copyOf(adviser.advice);
  }

  private void readType(Triple triple) {
    if (!triple.getPredicate().equals(RDF.Nodes.type) || !triple.getObject().isURI()) {
      return;
    }
    String iri = triple.getObject().getURI();
    Term type = schema.classes().get(iri);
    if (type == null) {
      say(
          schema.isEstimated(),
          "Unknown class <" + iri + ">." + didYouMean(iri, schema.classes().keySet()));
    } else {
      typesOf.computeIfAbsent(triple.getSubject(), unused -> new ArrayList<>()).add(type);
    }
  }

  private boolean isKnownProperty(String iri) {
    boolean known = schema.properties().containsKey(iri);
    if (!known) {
      say(
          schema.isEstimated(),
          "Unknown property <" + iri + ">." + didYouMean(iri, schema.properties().keySet()));
    }
    return known;
  }

  private void checkProperty(Triple triple) {
    if (!triple.getPredicate().isURI()
        || triple.getPredicate().equals(RDF.Nodes.type)
        || !isKnownProperty(triple.getPredicate().getURI())) {
      return;
    }
    String property = triple.getPredicate().getURI();
    List<Link> links = schema.linksBy(property);
    List<Term> subjectTypes = typesOf.getOrDefault(triple.getSubject(), List.of());
    List<Term> objectTypes = typesOf.getOrDefault(triple.getObject(), List.of());
    List<Link> fitting =
        links.stream()
            .filter(link -> subjectTypes.isEmpty() || isAmong(link.type().iri(), subjectTypes))
            .toList();
    boolean sampled =
        links.stream().anyMatch(link -> link.type().sampled() != null)
            || subjectTypes.stream().anyMatch(type -> type.sampled() != null);
    boolean lacks = !subjectTypes.isEmpty() && fitting.isEmpty();
    boolean pointsAtSubject = links.stream().anyMatch(link -> reaches(link.use(), subjectTypes));
    boolean leavesObject =
        links.stream().anyMatch(link -> isAmong(link.type().iri(), objectTypes))
            && links.stream().noneMatch(link -> reaches(link.use(), objectTypes));
    if ((lacks && pointsAtSubject) || (leavesObject && (lacks || subjectTypes.isEmpty()))) {
      say(
          sampled,
          "<%s> runs the other way. Write: %s <%s> %s"
              .formatted(property, show(triple.getObject()), property, show(triple.getSubject())));
    } else if (lacks) {
      List<String> own = subjectTypes.get(0).uses().stream().map(Use::property).toList();
      say(
          sampled,
          "The class <%s> lacks the property <%s>.%s It has: %s"
              .formatted(
                  subjectTypes.get(0).iri(), property, didYouMean(property, own), list(own)));
    } else if (triple.getObject().isLiteral() && !fitting.isEmpty()) {
      checkLiteral(property, triple.getObject(), fitting.stream().map(Link::use).toList(), sampled);
    }
  }

  private void checkLiteral(String property, Node literal, List<Use> uses, boolean sampled) {
    List<String> datatypes =
        uses.stream().flatMap(use -> use.datatypes().stream()).distinct().toList();
    List<String> languages =
        uses.stream().flatMap(use -> use.languages().stream()).distinct().toList();
    String language = literal.getLiteralLanguage();
    String found;
    if (datatypes.isEmpty()) {
      found = "resources, not literals";
    } else if (!language.isEmpty() && !languages.isEmpty()) {
      if (languages.stream().anyMatch(language::equalsIgnoreCase)) {
        return;
      }
      found = "in the languages " + languages;
    } else if (datatypes.contains(literal.getLiteralDatatypeURI())) {
      return;
    } else {
      found =
          languages.isEmpty()
              ? "of the datatype " + list(datatypes)
              : "in the languages " + languages;
    }
    say(
        sampled,
        "%s cannot match: the values of <%s> are %s.".formatted(show(literal), property, found));
  }

  private void say(boolean fromSample, String text) {
    advice.add(fromSample ? text + " (Judged from a sample.)" : text);
  }

  private static boolean reaches(Use use, List<Term> types) {
    return use.targets().stream().anyMatch(target -> isAmong(target, types));
  }

  private static boolean isAmong(String iri, List<Term> types) {
    return types.stream().anyMatch(type -> type.iri().equals(iri));
  }

  private static String didYouMean(String iri, Collection<String> candidates) {
    Optional<String> nearest = Schema.nearest(iri, candidates);
    return nearest.map(near -> " Did you mean <" + near + ">?").orElse("");
  }

  private static String list(List<String> iris) {
    return iris.stream()
        .limit(LISTED)
        .map(iri -> "<" + iri + ">")
        .collect(Collectors.joining(", "));
  }

  private static String show(Node term) {
    if (term.isVariable()) {
      return Var.isNamedVar(term) ? term.toString() : "[]";
    }
    return NodeFmtLib.strNT(term);
  }
}
