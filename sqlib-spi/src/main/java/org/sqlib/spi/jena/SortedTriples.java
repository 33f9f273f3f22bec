package org.sqlib.spi.jena;

import java.util.Arrays;

/** Distinct triples of term numbers, sorted by their first, second and third number. */
final class SortedTriples {
  interface Visitor {
    void visit(int first, int second, int third);
  }

  interface Source {
    void forEach(Visitor visitor);
  }

  private static final int LONGEST_LINEAR_SEARCH = 8;

  /** The triples whose first number is n lie from {@code starts[n]} up to {@code starts[n + 1]}. */
  private final int[] starts;

  /** The second number in the high half, and the third in the low. */
  private final long[] pairs;

  /** Reads the source twice. Its numbers are below {@code terms}. */
  SortedTriples(int terms, Source source) {
    int[] ends = new int[terms + 1];
    source.forEach((first, second, third) -> ends[first + 1]++);
    for (int term = 0; term < terms; term++) {
      ends[term + 1] += ends[term];
    }
    long[] all = new long[ends[terms]];
    source.forEach((first, second, third) -> all[ends[first]++] = pair(second, third));

    starts = new int[terms + 1];
    int kept = 0;
    for (int term = 0, from = 0; term < terms; from = ends[term++]) {
      Arrays.sort(all, from, ends[term]);
      for (int i = from; i < ends[term]; i++) {
        if (i == from || all[i] != all[kept - 1]) {
          all[kept++] = all[i];
        }
      }
      starts[term + 1] = kept;
    }
    pairs = kept == all.length ? all : Arrays.copyOf(all, kept);
  }

  int size() {
    return pairs.length;
  }

  int terms() {
    return starts.length - 1;
  }

  int start(int first) {
    return starts[first];
  }

  int end(int first) {
    return starts[first + 1];
  }

  int second(int place) {
    return (int) (pairs[place] >>> Integer.SIZE);
  }

  int third(int place) {
    return (int) pairs[place];
  }

  /** The place of the first triple that starts with {@code first} and is not less than this one. */
  int seek(int first, int second, int third) {
    long wanted = pair(second, third);
    int low = start(first);
    int high = end(first);
    while (high - low > LONGEST_LINEAR_SEARCH) {
      int middle = (low + high) >>> 1;
      if (pairs[middle] < wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    while (low < high && pairs[low] < wanted) {
      low++;
    }
    return low;
  }

  void forEach(Visitor visitor) {
    for (int first = 0; first < terms(); first++) {
      for (int place = start(first); place < end(first); place++) {
        visitor.visit(first, second(place), third(place));
      }
    }
  }

  private static long pair(int second, int third) {
    return ((long) second << Integer.SIZE) | third;
  }
}
