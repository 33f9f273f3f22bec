package org.sqlib.spi.jena;

import org.apache.jena.mem2.collection.FastHashSet;
import org.apache.jena.sparql.core.Quad;

/** The quads seen so far. Jena's open-addressed set needs no object for each entry. */
final class QuadSet {
  private final FastHashSet<Quad> quads =
      new FastHashSet<>() {
        @Override
        protected Quad[] newKeysArray(int size) {
          return new Quad[size];
        }
      };

  /**
   * Whether the quad is new. Its own hash, an XOR of its terms', is too weak for open addressing.
   */
  boolean add(Quad quad) {
    int hash = mix(quad.getSubject().hashCode());
    hash = mix(hash + quad.getPredicate().hashCode());
    return quads.tryAdd(quad, mix(hash + quad.getObject().hashCode()) + quad.getGraph().hashCode());
  }

  static int mix(int hash) {
    int spread = hash * 0x9E3779B9;
    return spread ^ (spread >>> 16);
  }
}
