package org.sqlib.patch;

import com.google.common.collect.Lists;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.engine.binding.Binding;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BoundQuery;
import org.sqlib.spi.Patch;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;

/** Asks a store, in plain SPARQL, what it holds. */
final class StoreReader {
  private static final int BATCH = 200;

  private final Backend backend;
  private final RunContext run;

  StoreReader(Backend backend, RunContext run) {
    this.backend = backend;
    this.run = run;
  }

  void select(String query, Consumer<Binding> each) {
    try (QueryResult result = backend.query(BoundQuery.of(query), run)) {
      ((QueryResult.Rows) result).rows().forEachRemaining(each);
    }
  }

  /** Those of the quads that the store holds. One with a blank node is new, so it holds none. */
  Set<Quad> held(Collection<Quad> quads) {
    List<Quad> ground = quads.stream().filter(Predicate.not(Patch::hasBlankNode)).toList();
    Set<Quad> held = matching(ground.stream().filter(Quad::isDefaultGraph).toList(), "?s ?p ?o");
    List<Quad> named = ground.stream().filter(quad -> !quad.isDefaultGraph()).toList();
    held.addAll(matching(named, "GRAPH ?g { ?s ?p ?o }"));
    return held;
  }

  /** In a union, a named graph's triple also seems to be in the default graph. */
  void refuseUnion(Set<Quad> held) {
    List<Quad> inDefaultGraph = held.stream().filter(Quad::isDefaultGraph).toList();
    if (!matching(inDefaultGraph, "GRAPH ?any { ?s ?p ?o }").isEmpty() && !keepsGraphsApart()) {
      throw Previewer.inexact(
          "the store's default graph seems to be the union of its named graphs, so it cannot say"
              + " where a triple is. Name the graph with GRAPH or WITH");
    }
  }

  private boolean keepsGraphsApart() {
    String someTripleIsOnlyNamed =
        "ASK { { SELECT ?s ?p ?o { GRAPH ?g { ?s ?p ?o } } LIMIT 1000 }"
            + " FILTER NOT EXISTS { ?s ?p ?o } }";
    try (QueryResult result = backend.query(BoundQuery.of(someTripleIsOnlyNamed), run)) {
      return ((QueryResult.Truth) result).value();
    }
  }

  /** Rows are matched by number, because a store may hand a term back in another form. */
  private Set<Quad> matching(List<Quad> quads, String pattern) {
    Set<Quad> found = new HashSet<>();
    for (List<Quad> batch : Lists.partition(quads, BATCH)) {
      StringBuilder query = new StringBuilder("SELECT DISTINCT ?n { VALUES (?n ?g ?s ?p ?o) {\n");
      for (int number = 0; number < batch.size(); number++) {
        Quad quad = batch.get(number);
        query.append(
            "(%d %s %s)\n".formatted(number, Sparql.term(quad.getGraph()), Sparql.triple(quad)));
      }
      select(
          query + "} " + pattern + " }",
          row -> found.add(batch.get(Integer.parseInt(row.get("n").getLiteralLexicalForm()))));
    }
    return found;
  }
}
