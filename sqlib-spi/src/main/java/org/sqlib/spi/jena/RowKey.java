package org.sqlib.spi.jena;

import java.util.Arrays;
import java.util.Objects;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * Terms by position, null where unbound, as the key of a hash table. A Jena binding will not do:
 * all those with one term in two variables have the same hash code.
 */
final class RowKey {
  private static final int SPREAD = 0x9E3779B1;

  final @Nullable Node[] terms;
  private final int hash;

  RowKey(@Nullable Node[] terms) {
    this.terms = terms;
    int sum = 0;
    for (Node term : terms) {
      sum = sum * SPREAD + Objects.hashCode(term);
    }
    hash = sum;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey key && Arrays.equals(terms, key.terms);
  }
}
