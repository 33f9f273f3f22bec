package org.sqlib.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import it.unimi.dsi.fastutil.HashCommon;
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
  private static final int PART_BITS = 10;

  /** In parts, because one table would need half as much again, in one piece, each time it grew. */
  private final LongSet[] seen = new LongSet[1 << PART_BITS];

  private final long limit;
  private long count;

  DistinctStatements(long limit) {
    this.limit = limit;
  }

  long count() {
    return count;
  }

  @Override
  public void triple(Triple triple) {
    add(hash(triple));
  }

  @Override
  public void quad(Quad quad) {
    long hash = hash(quad.asTriple());
    add(quad.isTriple() || quad.isDefaultGraph() ? hash : chain(hash, hash(quad.getGraph())));
  }

  private void add(long statement) {
    int part = (int) (statement >>> (Long.SIZE - PART_BITS));
    if (seen[part] == null) {
      seen[part] = new LongOpenHashSet();
    }
    if (seen[part].add(statement) && ++count > limit) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "A data graph holds at most %d triples (limits.graphTriples). Keep larger data in a triplestore."
              .formatted(limit));
    }
  }

  private static long hash(Triple triple) {
    long start = chain(hash(triple.getSubject()), hash(triple.getPredicate()));
    return chain(start, hash(triple.getObject()));
  }

  private static long hash(Node node) {
    if (node.isTripleTerm()) {
      return hash(node.getTriple());
    }
    if (node.isLiteral() && node.getLiteralLanguage().isEmpty()) {
      return chain(hash(node.getLiteralLexicalForm()), hash(node.getLiteralDatatypeURI()));
    }
    return hash(node.isURI() ? node.getURI() : node.toString());
  }

  private static long hash(String text) {
    return Hashing.farmHashFingerprint64().hashBytes(text.getBytes(UTF_8)).asLong();
  }

  private static long chain(long first, long second) {
    return HashCommon.murmurHash3(first) + second;
  }
}
