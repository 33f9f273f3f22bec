package org.sqlib.results;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/** Turtle and TriG, grouping neighbouring statements that share a graph or a subject. */
final class TurtleGraph implements GraphWriter {
  private static final Pattern PREFIX = Pattern.compile("([a-zA-Z][\\w-]*)?");

  private final Output out;
  private final Map<String, String> prefixes;
  private final boolean takesNamedGraphs;
  private @Nullable Node openGraph;
  private @Nullable Node openSubject;

  TurtleGraph(Output out, Map<String, String> prefixes, boolean takesNamedGraphs) {
    this.out = out;
    this.prefixes = prefixes;
    this.takesNamedGraphs = takesNamedGraphs;
  }

  @Override
  public void write(Iterator<Quad> quads) throws IOException {
    TurtleTerms terms = new TurtleTerms(out, declarePrefixes(), true);
    while (quads.hasNext()) {
      Quad quad = quads.next();
      enterGraph(GraphWriter.isNamed(quad) ? quad.getGraph() : null, terms);
      if (quad.getSubject().equals(openSubject)) {
        out.put(" ;\n    ");
      } else {
        closeSubject();
        openSubject = quad.getSubject();
        terms.write(quad.getSubject());
        out.put(' ');
      }
      if (quad.getPredicate().equals(RDF.Nodes.type)) {
        out.put('a');
      } else {
        terms.write(quad.getPredicate());
      }
      out.put(' ');
      terms.write(quad.getObject());
    }
    enterGraph(null, terms);
    closeSubject();
  }

  private Map<String, String> declarePrefixes() throws IOException {
    Map<String, String> byNamespace = new HashMap<>();
    for (var prefix : new TreeMap<>(prefixes).entrySet()) {
      // A relative namespace would be resolved by the reader, and so change the IRIs.
      if (PREFIX.matcher(prefix.getKey()).matches() && prefix.getValue().contains(":")) {
        byNamespace.putIfAbsent(prefix.getValue(), prefix.getKey());
        out.put("@prefix ").put(prefix.getKey()).put(": <");
        out.put(prefix.getValue(), Escaping.IRI).put("> .\n");
      }
    }
    if (!byNamespace.isEmpty()) {
      out.put('\n');
    }
    return byNamespace;
  }

  private void enterGraph(@Nullable Node graph, TurtleTerms terms) throws IOException {
    if (Objects.equals(graph, openGraph)) {
      return;
    }
    if (!takesNamedGraphs) {
      throw Terms.namedGraphIn("Turtle");
    }
    closeSubject();
    if (openGraph != null) {
      out.put("}\n");
    }
    if (graph != null) {
      terms.write(graph);
      out.put(" {\n");
    }
    openGraph = graph;
  }

  private void closeSubject() throws IOException {
    if (openSubject != null) {
      out.put(" .\n");
      openSubject = null;
    }
  }
}
