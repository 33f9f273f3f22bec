package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * A set of pairs of terms, as a hash table of 8 by 8 bit squares. Terms that are used together are
 * numbered together, so the dense relations that joins derive again and again take a sixty-fourth
 * of the entries, and stay in the processor's cache.
 */
final class PairSet {
  private final Budget budget;

  /** Each square's key and then its bits, side by side. No bits means a free place. */
  private long[] table = new long[8];

  private int squares;

  PairSet(Budget budget) {
    this.budget = budget;
  }

  boolean contains(int first, int second) {
    return (table[place(table, key(first, second)) + 1] & bit(first, second)) != 0;
  }

  /** Whether the pair is new. */
  boolean add(int first, int second) {
    long key = key(first, second);
    long bit = bit(first, second);
    int at = place(table, key);
    long bits = table[at + 1];
    if ((bits & bit) != 0) {
      return false;
    }
    table[at] = key;
    table[at + 1] = bits | bit;
    if (bits == 0 && ++squares * 3 > table.length) {
      grow();
    }
    return true;
  }

  private void grow() {
    budget.spend((long) Long.BYTES * table.length);
    long[] larger = new long[table.length * 2];
    for (int from = 0; from < table.length; from += 2) {
      if (table[from + 1] != 0) {
        int to = place(larger, table[from]);
        larger[to] = table[from];
        larger[to + 1] = table[from + 1];
      }
    }
    table = larger;
  }

  private static int place(long[] table, long key) {
    int mask = table.length - 2;
    int at = (int) HashCommon.mix(key) & mask;
    while (table[at] != key && table[at + 1] != 0) {
      at = (at + 2) & mask;
    }
    return at;
  }

  private static long key(int first, int second) {
    return (long) (first >> 3) << 32 | second >> 3;
  }

  private static long bit(int first, int second) {
    return 1L << ((first & 7) << 3 | (second & 7));
  }
}
