package org.sqlib.plugin.memory;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphMapLink;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.jena.IndexedGraph;

/** Collects the graphs of one backend. */
final class Loader {
  private final IndexedGraph.Builder defaultGraph = new IndexedGraph.Builder();
  private final Map<Node, IndexedGraph.Builder> namedGraphs = new LinkedHashMap<>();
  private final Map<Node, Node> termsOfNamedGraphs = new HashMap<>();

  /** What has been loaded into it so far. */
  Graph defaultGraph() {
    return defaultGraph.build();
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
    if (Quad.isDefaultGraph(name)) {
      defaultGraph.add(triple.getSubject(), triple.getPredicate(), triple.getObject());
    } else if (Quad.isUnionGraph(name)) {
      throw SqlibException.invalid("The graph name <" + name + "> is reserved. Choose another.");
    } else {
      namedGraphs
          .computeIfAbsent(name, unused -> new IndexedGraph.Builder())
          .add(
              shared(triple.getSubject()),
              shared(triple.getPredicate()),
              shared(triple.getObject()));
    }
  }

  /** Many small graphs would otherwise each hold a copy of the same terms. */
  private Node shared(Node term) {
    Node known = termsOfNamedGraphs.putIfAbsent(term, term);
    return known == null ? term : known;
  }

  DatasetGraph dataset() {
    Graph loaded = defaultGraph();
    // By default, asking for a missing graph creates it, which would be a write under readers.
    DatasetGraph dataset = new DatasetGraphMapLink(name -> name == null ? loaded : null);
    namedGraphs.forEach((name, graph) -> dataset.addGraph(name, graph.build()));
    return dataset;
  }
}
