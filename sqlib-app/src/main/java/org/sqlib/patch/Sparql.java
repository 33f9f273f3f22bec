package org.sqlib.patch;

import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.Patch;

/** Writes quads, which may hold a store's own untrusted terms, as SPARQL. */
final class Sparql {
  private Sparql() {}

  static String update(Patch patch) {
    return Stream.of(data("DELETE", patch.deletions()), data("INSERT", patch.additions()))
        .filter(operation -> !operation.isEmpty())
        .collect(Collectors.joining(" ;\n"));
  }

  static String pattern(Quad quad) {
    return quad.isDefaultGraph()
        ? triple(quad) + " ."
        : "GRAPH " + term(quad.getGraph()) + " { " + triple(quad) + " }";
  }

  static String triple(Quad quad) {
    return triple(quad.asTriple());
  }

  static String term(Node term) {
    if (term.isTripleTerm()) {
      return "<<( " + triple(term.getTriple()) + " )>>";
    }
    return term.isVariable() || term.isBlank() ? NodeFmtLib.strNT(term) : Terms.write(term);
  }

  /** Every term, down into triple terms. */
  static Stream<Node> terms(Quad quad) {
    return Stream.concat(Stream.of(quad.getGraph()), terms(quad.asTriple()));
  }

  private static Stream<Node> terms(Triple triple) {
    return Stream.of(triple.getSubject(), triple.getPredicate(), triple.getObject())
        .flatMap(term -> term.isTripleTerm() ? terms(term.getTriple()) : Stream.of(term));
  }

  private static String triple(Triple triple) {
    return term(triple.getSubject())
        + " "
        + term(triple.getPredicate())
        + " "
        + term(triple.getObject());
  }

  /** One block for each graph, as parsers recurse once for every block. */
  private static String data(String verb, Collection<Quad> quads) {
    if (quads.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder(verb + " DATA {\n");
    quads.stream()
        .collect(Collectors.groupingBy(Quad::getGraph))
        .forEach(
            (graph, members) -> {
              boolean named = !Quad.isDefaultGraph(graph);
              text.append(named ? "GRAPH " + term(graph) + " {\n" : "");
              members.forEach(quad -> text.append(triple(quad)).append(" .\n"));
              text.append(named ? "}\n" : "");
            });
    return text.append("}").toString();
  }
}
