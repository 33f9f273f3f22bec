package org.sqlib.library;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Counts statements once each, keeping only a 64-bit fingerprint of every one. */
final class DistinctStatements extends StreamRDFBase {
  private final LongSet seen = new LongOpenHashSet();
  private final long limit;

  DistinctStatements(long limit) {
    this.limit = limit;
  }

  long count() {
    return seen.size();
  }

  @Override
  public void triple(Triple triple) {
    add(put(Hashing.murmur3_128().newHasher(), triple));
  }

  @Override
  public void quad(Quad quad) {
    Hasher hasher = put(Hashing.murmur3_128().newHasher(), quad.asTriple());
    add(quad.isTriple() || quad.isDefaultGraph() ? hasher : put(hasher, quad.getGraph()));
  }

  private void add(Hasher statement) {
    if (seen.add(statement.hash().asLong()) && seen.size() > limit) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "A data graph holds at most %d triples (limits.graphTriples). Keep larger data in a triplestore."
              .formatted(limit));
    }
  }

  private static Hasher put(Hasher hasher, Triple triple) {
    return put(put(put(hasher, triple.getSubject()), triple.getPredicate()), triple.getObject());
  }

  private static Hasher put(Hasher hasher, Node node) {
    if (node.isTripleTerm()) {
      return put(hasher.putInt(-1), node.getTriple());
    }
    String text = node.isURI() ? node.getURI() : node.toString();
    return hasher.putInt(text.length()).putUnencodedChars(text);
  }
}
