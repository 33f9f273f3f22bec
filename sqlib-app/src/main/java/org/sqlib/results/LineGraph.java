package org.sqlib.results;

import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;

/** N-Triples and N-Quads. */
record LineGraph(Output out, boolean takesNamedGraphs) implements GraphWriter {
  @Override
  public void write(Iterator<Quad> quads) throws IOException {
    TurtleTerms terms = new TurtleTerms(out, Map.of(), false);
    while (quads.hasNext()) {
      Quad quad = quads.next();
      terms.write(quad.asTriple());
      if (GraphWriter.isNamed(quad)) {
        if (!takesNamedGraphs) {
          throw Terms.namedGraphIn("N-Triples");
        }
        out.put(' ');
        terms.write(quad.getGraph());
      }
      out.put(" .\n");
    }
  }
}
