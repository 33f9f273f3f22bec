package org.sqlib.discovery.schema;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sqlib.discovery.schema.Probe.Row;
import org.sqlib.discovery.schema.Profile.Term;
import org.sqlib.discovery.schema.Profile.Use;

/** Profiles one backend with bounded queries: a few for the whole, then two for each class. */
final class Profiler {
  static final int MAX_TERMS = 2000;

  private static final int SCANNED_PER_SAMPLED = 1000;
  private static final int MAX_GRAPHS = 100;

  private final int sample;
  private final long scan;
  private final Jobs.Progress progress;
  private Probe probe;
  private boolean estimated;

  Profiler(Probe probe, int sample, Jobs.Progress progress) {
    this.probe = probe;
    this.sample = sample;
    this.scan = (long) sample * SCANNED_PER_SAMPLED;
    this.progress = progress;
  }

  Profile run() {
    if (probe.select("SELECT * { ?s ?p ?o } LIMIT 1").isEmpty()) {
      probe = new Probe(probe.gate(), probe.call(), probe.place(), namedGraphs());
    }
    Map<String, Long> classCounts = counts("?s a ?term", "void:class ?term; void:entities ?n");
    Map<String, Long> propertyCounts =
        counts("?s ?term ?o", "void:property ?term; void:triples ?n");
    var vocabulary = new Vocabulary(probe, classCounts, propertyCounts);
    List<Term> classes = new ArrayList<>();
    for (var entry : classCounts.entrySet()) {
      progress.report(classes.size(), classCounts.size());
      long count = entry.getValue();
      List<Use> seen = count == 0 ? List.of() : uses(entry.getKey());
      classes.add(
          vocabulary.term(
              entry.getKey(), count, seen, count > sample ? Long.valueOf(sample) : null));
    }
    progress.report(classes.size(), classes.size());
    List<Term> properties =
        propertyCounts.entrySet().stream()
            .map(entry -> vocabulary.term(entry.getKey(), entry.getValue(), List.of(), null))
            .toList();
    return new Profile(Instant.now(), estimated, probe.graphs(), classes, properties);
  }

  private List<String> namedGraphs() {
    List<String> graphs =
        probe.select("SELECT DISTINCT ?g { GRAPH ?g {} } LIMIT " + MAX_GRAPHS).stream()
            .map(row -> row.text("g"))
            .filter(Probe::canName)
            .toList();
    estimated |= graphs.size() == MAX_GRAPHS;
    return graphs;
  }

  /** Commonest first. Where the scan was cut short, the store's VoID statistics know better. */
  private Map<String, Long> counts(String pattern, String statistics) {
    List<Row> rows =
        probe.select(
            "SELECT ?term (COUNT(*) AS ?n) { { SELECT ?term { %s } LIMIT %d } } GROUP BY ?term ORDER BY DESC(?n) ?term LIMIT %d"
                .formatted(pattern, scan, MAX_TERMS));
    List<Row> all = new ArrayList<>(rows);
    if (rows.size() == MAX_TERMS || rows.stream().mapToLong(row -> row.number("n")).sum() >= scan) {
      estimated = true;
      all.addAll(
          probe.select("SELECT ?term ?n { [] %s } LIMIT %d".formatted(statistics, MAX_TERMS)));
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    all.stream()
        .filter(row -> Probe.canName(row.text("term")))
        .forEach(row -> counts.merge(row.text("term"), row.number("n"), Math::max));
    return counts;
  }

  private List<Use> uses(String type) {
    String instances = "{ SELECT ?s { ?s a %s } LIMIT %d }".formatted(Probe.iri(type), sample);
    Map<String, List<Row>> values =
        probe
            .select(
                """
                SELECT ?p ?datatype ?language ?target (COUNT(*) AS ?n) {
                  %s ?s ?p ?o FILTER(?p != rdf:type)
                  OPTIONAL { ?o a ?target }
                  BIND(IF(isLiteral(?o), STR(DATATYPE(?o)), "") AS ?datatype)
                  BIND(IF(isLiteral(?o), LANG(?o), "") AS ?language)
                } GROUP BY ?p ?datatype ?language ?target ORDER BY DESC(?n) LIMIT 20000"""
                    .formatted(instances))
            .stream()
            .collect(Collectors.groupingBy(row -> row.text("p")));
    List<Row> properties =
        probe.select(
            """
            SELECT ?p (COUNT(*) AS ?subjects) (MAX(?n) AS ?most) {
              SELECT ?s ?p (COUNT(*) AS ?n) { %s ?s ?p ?o } GROUP BY ?s ?p
            } GROUP BY ?p ORDER BY DESC(?subjects) ?p LIMIT %d"""
                .formatted(instances, MAX_TERMS));
    // Every instance has rdf:type, so the commonest property tells how many were read.
    long read = properties.isEmpty() ? 0 : properties.get(0).number("subjects");
    List<Use> uses = new ArrayList<>();
    for (Row row : properties) {
      List<Row> kinds = values.get(row.text("p"));
      if (kinds != null) {
        uses.add(
            new Use(
                row.text("p"),
                row.number("subjects"),
                Vocabulary.range(row.number("subjects") == read ? "1" : "0", row.text("most")),
                null,
                distinct(kinds, "datatype"),
                distinct(kinds, "language"),
                distinct(kinds, "target"),
                kinds.stream().anyMatch(kind -> kind.text("datatype").isEmpty())));
      }
    }
    return uses;
  }

  private static List<String> distinct(List<Row> rows, String variable) {
    return rows.stream()
        .map(row -> row.text(variable))
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }
}
