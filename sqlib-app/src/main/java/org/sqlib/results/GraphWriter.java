package org.sqlib.results;

import java.io.IOException;
import java.util.Iterator;
import org.apache.jena.sparql.core.Quad;

/** Writes the answer to one CONSTRUCT or DESCRIBE. */
interface GraphWriter {
  void write(Iterator<Quad> quads) throws IOException;

  static boolean isNamed(Quad quad) {
    return !quad.isTriple() && !quad.isDefaultGraph();
  }
}
