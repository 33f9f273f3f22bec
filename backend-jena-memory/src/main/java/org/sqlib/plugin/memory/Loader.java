package org.sqlib.plugin.memory;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.mem2.GraphMem2Fast;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphMapLink;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.spi.SqlibException;

/** Fills graphs that are fast to read while nobody writes, holding each term only once. */
final class Loader {
  private final Graph defaultGraph = new GraphMem2Fast();
  private final Map<Node, Graph> namedGraphs = new LinkedHashMap<>();
  private final Map<Node, Node> terms = new HashMap<>();

  Graph defaultGraph() {
    return defaultGraph;
  }

  /** A sink whose default graph goes to {@code target}; named graphs keep their names. */
  StreamRDF into(Node target) {
    return new StreamRDFBase() {
      @Override
      public void triple(Triple triple) {
        add(target, triple);
      }

      @Override
      public void quad(Quad quad) {
        add(quad.isTriple() || quad.isDefaultGraph() ? target : quad.getGraph(), quad.asTriple());
      }
    };
  }

  private void add(Node name, Triple triple) {
    if (Quad.isUnionGraph(name)) {
      throw SqlibException.invalid("The graph name <" + name + "> is reserved. Choose another.");
    }
    Graph graph =
        Quad.isDefaultGraph(name)
            ? defaultGraph
            : namedGraphs.computeIfAbsent(name, unused -> new GraphMem2Fast());
    graph.add(
        shared(triple.getSubject()), shared(triple.getPredicate()), shared(triple.getObject()));
  }

  private Node shared(Node term) {
    Node known = terms.putIfAbsent(term, term);
    return known == null ? term : known;
  }

  DatasetGraph dataset() {
    Graph loaded = defaultGraph;
    // By default, asking for a missing graph creates it, which would be a write under readers.
    DatasetGraph dataset = new DatasetGraphMapLink(name -> name == null ? loaded : null);
    namedGraphs.forEach(dataset::addGraph);
    return dataset;
  }
}
