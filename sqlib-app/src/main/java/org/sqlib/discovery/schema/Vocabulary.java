package org.sqlib.discovery.schema;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.sqlib.discovery.schema.Probe.Row;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;

/** What RDFS, OWL and SHACL statements in the data say about its classes and properties. */
final class Vocabulary {
  private static final int TERMS_PER_QUERY = 200;
  private static final Set<String> RELATIONS =
      Set.of("subClassOf", "subPropertyOf", "domain", "range", "inverseOf");

  private final Map<String, List<Row>> statements = new HashMap<>();
  private final Map<String, List<Row>> shapes;

  /** Adds to the counts, with zero, the terms that are declared but not used. */
  Vocabulary(Probe probe, Map<String, Long> classes, Map<String, Long> properties) {
    declare(probe, "owl:Class rdfs:Class", classes);
    declare(probe, "rdf:Property owl:ObjectProperty owl:DatatypeProperty", properties);
    shapes =
        probe
            .select(
                """
                SELECT * {
                  { ?shape sh:targetClass ?class } UNION { ?class a sh:NodeShape, rdfs:Class BIND(?class AS ?shape) }
                  ?shape sh:property ?part . ?part sh:path ?p FILTER(isIRI(?p) && isIRI(?class))
                  OPTIONAL { ?part sh:minCount ?min } OPTIONAL { ?part sh:maxCount ?max }
                  OPTIONAL { ?part sh:datatype ?datatype } OPTIONAL { ?part sh:class ?target }
                } LIMIT 20000""")
            .stream()
            .filter(row -> Probe.canName(row.text("class")) && Probe.canName(row.text("p")))
            .collect(Collectors.groupingBy(row -> row.text("class")));
    shapes.forEach(
        (type, parts) -> {
          classes.putIfAbsent(type, 0L);
          parts.forEach(part -> properties.putIfAbsent(part.text("p"), 0L));
        });
    for (List<String> terms :
        Iterables.partition(
            Iterables.concat(classes.keySet(), properties.keySet()), TERMS_PER_QUERY)) {
      probe
          .select(
              """
              SELECT ?term ?p ?o {
                VALUES ?term { %s }
                VALUES ?p { rdfs:label skos:prefLabel rdfs:comment skos:definition rdfs:subClassOf
                            rdfs:subPropertyOf rdfs:domain rdfs:range owl:inverseOf }
                ?term ?p ?o FILTER(!isBlank(?o))
              } LIMIT 20000"""
                  .formatted(terms.stream().map(Probe::iri).collect(Collectors.joining(" "))))
          .forEach(
              row ->
                  statements
                      .computeIfAbsent(row.text("term"), unused -> new ArrayList<>())
                      .add(row));
    }
  }

  static String range(String least, String most) {
    return least.equals(most) ? least : least + ".." + most;
  }

  Term term(String iri, long count, List<Use> seen, @Nullable Long sampled) {
    List<Row> rows = statements.getOrDefault(iri, List.of());
    Map<String, List<String>> says = new TreeMap<>();
    for (Row row : rows) {
      String relation = Profile.localName(row.text("p"));
      if (RELATIONS.contains(relation)) {
        says.computeIfAbsent(relation, unused -> new ArrayList<>()).add(row.text("o"));
      }
    }
    return new Term(
        iri,
        text(rows, Set.of("label", "prefLabel")),
        text(rows, Set.of("comment", "definition")),
        count,
        says,
        withShapes(iri, seen),
        sampled);
  }

  private static void declare(Probe probe, String types, Map<String, Long> counts) {
    probe
        .select(
            "SELECT DISTINCT ?term { VALUES ?type { %s } ?term a ?type } LIMIT %d"
                .formatted(types, Profiler.MAX_TERMS))
        .stream()
        .map(row -> row.text("term"))
        .filter(Probe::canName)
        .forEach(iri -> counts.putIfAbsent(iri, 0L));
  }

  /** English or untagged text if there is any, since search stems English. */
  private static @Nullable String text(List<Row> rows, Set<String> properties) {
    return rows.stream()
        .filter(row -> properties.contains(Profile.localName(row.text("p"))))
        .map(row -> row.term("o"))
        .filter(term -> term != null && term.isLiteral())
        .min(
            Comparator.comparing((Node term) -> !term.getLiteralLanguage().matches("(en(-.*)?)?"))
                .thenComparing(Node::getLiteralLexicalForm))
        .map(Node::getLiteralLexicalForm)
        .orElse(null);
  }

  private List<Use> withShapes(String type, List<Use> seen) {
    Map<String, Use> uses = new LinkedHashMap<>();
    seen.forEach(use -> uses.put(use.property(), use));
    for (Row part : shapes.getOrDefault(type, List.of())) {
      String property = part.text("p");
      Use use =
          uses.getOrDefault(
              property, new Use(property, 0, "0", null, List.of(), List.of(), List.of(), false));
      uses.put(
          property,
          new Use(
              property,
              use.subjects(),
              use.cardinality(),
              range(
                  String.valueOf(part.number("min")),
                  part.term("max") == null ? "*" : part.text("max")),
              plus(use.datatypes(), part.text("datatype")),
              use.languages(),
              plus(use.targets(), part.text("target")),
              use.linksToResources() || part.term("target") != null));
    }
    return List.copyOf(uses.values());
  }

  private static List<String> plus(List<String> items, String more) {
    return Stream.concat(items.stream(), Stream.of(more))
        .filter(item -> !item.isEmpty())
        .distinct()
        .toList();
  }
}
