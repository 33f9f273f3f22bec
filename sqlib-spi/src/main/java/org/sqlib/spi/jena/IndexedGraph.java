package org.sqlib.spi.jena;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Literal;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.NiceIterator;

/**
 * A graph that never changes, held as sorted term numbers. Any number of threads may read it, and
 * {@link DatasetBackend} joins on it without looking at the terms.
 */
public final class IndexedGraph extends GraphBase {
  private final TermNumbers terms;
  private final SortedTriples bySubject;
  private final SortedTriples byPredicate;
  private final SortedTriples byObject;
  private final boolean hasKindsOfString;

  @SuppressWarnings("UnusedVariable") // See prefetch.
  private int lastSum;

  private IndexedGraph(TermNumbers terms, SortedTriples.Source triples) {
    this.terms = terms;
    int count = terms.size();
    hasKindsOfString =
        IntStream.range(0, count).mapToObj(terms::getKeyAt).anyMatch(EqualTerms::isKindOfString);
    SortedTriples distinct = new SortedTriples(count, triples);
    bySubject = distinct;
    byPredicate = new SortedTriples(count, to -> distinct.forEach((s, p, o) -> to.visit(p, s, o)));
    byObject = new SortedTriples(count, to -> distinct.forEach((s, p, o) -> to.visit(o, p, s)));
  }

  /** Collects triples, on one thread. */
  public static final class Builder {
    private static final int FIRST_CHUNK = 3 * 4;
    private static final int LARGEST_CHUNK = 3 << 15;

    private final TermNumbers terms = new TermNumbers();
    private final List<int[]> fullChunks = new ArrayList<>();
    private int[] chunk = new int[FIRST_CHUNK];
    private int used;

    public void add(Node subject, Node predicate, Node object) {
      if (used == chunk.length) {
        fullChunks.add(chunk);
        chunk = new int[Math.min(2 * used, LARGEST_CHUNK)];
        used = 0;
      }
      chunk[used++] = terms.add(subject);
      chunk[used++] = terms.add(predicate);
      chunk[used++] = terms.add(object);
    }

    /** The triples so far. Do not add more while another thread reads that graph. */
    public IndexedGraph build() {
      return new IndexedGraph(
          terms,
          visitor -> {
            fullChunks.forEach(full -> visit(full, full.length, visitor));
            visit(chunk, used, visitor);
          });
    }

    private static void visit(int[] numbers, int length, SortedTriples.Visitor visitor) {
      for (int i = 0; i < length; i += 3) {
        visitor.visit(numbers[i], numbers[i + 1], numbers[i + 2]);
      }
    }
  }

  boolean hasKindsOfString() {
    return hasKindsOfString;
  }

  int number(Node term) {
    return terms.find(term);
  }

  Node term(int number) {
    return terms.getKeyAt(number);
  }

  /**
   * Brings these terms into the processor's cache. Each loop is so short that its reads from memory
   * overlap, where a writer would wait for them one by one.
   */
  void prefetch(int[] numbers, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += term(numbers[i]) instanceof Node_URI ? 1 : 0;
    }
    for (int i = 0; i < count; i++) {
      Node term = term(numbers[i]);
      if (term instanceof Node_URI iri) {
        sum += iri.getURI().length();
      } else if (term instanceof Node_Literal literal) {
        sum += literal.getLiteralLexicalForm().length();
      }
    }
    // The compiler would drop reads whose result is never used.
    if (sum == -1) {
      lastSum = sum;
    }
  }

  Scan scan() {
    return new Scan(bySubject, byPredicate, byObject);
  }

  @Override
  protected int graphBaseSize() {
    return bySubject.size();
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    Scan scan = scan();
    scan.seek(
        wanted(pattern.getSubject()), wanted(pattern.getPredicate()), wanted(pattern.getObject()));
    return new NiceIterator<>() {
      private boolean ahead;

      @Override
      public boolean hasNext() {
        ahead = ahead || scan.next();
        return ahead;
      }

      @Override
      public Triple next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        ahead = false;
        return Triple.create(term(scan.subject()), term(scan.predicate()), term(scan.object()));
      }
    };
  }

  private int wanted(Node term) {
    return term.isConcrete() ? number(term) : Scan.ANY;
  }
}
