package org.sqlib.srl.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows by the term in one column. It is brought up to date when it is read, so an index that no
 * join asks for costs nothing.
 *
 * <p>A key's entries are one array: the offset of its end, then a row and that row's term in the
 * other column, for each row in ascending order.
 */
final class Index {
  static final int FIRST = 1;
  static final int STRIDE = 2;

  private static final int[] NO_ENTRIES = {FIRST};
  private static final int BYTES_PER_KEY = 48;

  private final @Nullable IntArrayList rows;
  private final Rows triples;
  private final int keyColumn;
  private final int otherColumn;
  private final Budget budget;
  private final Int2ObjectOpenHashMap<int[]> entriesByKey = new Int2ObjectOpenHashMap<>(2);
  private int indexed;
  private int completeBelow;

  /** Indexes the given rows, or all rows if they are null. */
  Index(@Nullable IntArrayList rows, Rows triples, int keyColumn, Budget budget) {
    this.rows = rows;
    this.keyColumn = keyColumn;
    this.triples = triples;
    otherColumn = keyColumn == Rows.SUBJECT ? Rows.OBJECT : Rows.SUBJECT;
    this.budget = budget;
    entriesByKey.defaultReturnValue(NO_ENTRIES);
  }

  /** A key's entries, complete for at least the rows below {@code rowLimit}. */
  int[] entries(int key, int rowLimit) {
    if (rowLimit > completeBelow) {
      catchUp(rowLimit);
    }
    return entriesByKey.get(key);
  }

  int count(int key, int rowLimit) {
    return (entries(key, rowLimit)[0] - FIRST) / STRIDE;
  }

  double averageCount(int rowLimit) {
    catchUp(rowLimit);
    return indexed / Math.max(1.0, entriesByKey.size());
  }

  /** The offset of the first entry whose row is not below {@code row}. */
  static int seek(int[] entries, int row) {
    int end = entries[0];
    if (end == FIRST || row <= entries[FIRST]) {
      return FIRST;
    }
    if (row > entries[end - STRIDE]) {
      return end;
    }
    int low = 0;
    int high = (end - FIRST) / STRIDE;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (entries[FIRST + middle * STRIDE] < row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return FIRST + low * STRIDE;
  }

  private void catchUp(int rowLimit) {
    for (int available = rows == null ? triples.size() : rows.size();
        indexed < available;
        indexed++) {
      int row = rows == null ? indexed : rows.getInt(indexed);
      if (row >= rowLimit) {
        break;
      }
      append(triples.get(row, keyColumn), row);
    }
    completeBelow = Math.max(completeBelow, Math.min(rowLimit, triples.size()));
  }

  private void append(int key, int row) {
    int[] entries = entriesByKey.get(key);
    int end = entries[0];
    if (end == entries.length) {
      int growth = STRIDE * (1 + end / (2 * STRIDE));
      budget.spend((long) Integer.BYTES * growth + (end == FIRST ? BYTES_PER_KEY : 0));
      entries = Arrays.copyOf(entries, end + growth);
      entriesByKey.put(key, entries);
    }
    entries[end] = row;
    entries[end + 1] = triples.get(row, otherColumn);
    entries[0] = end + STRIDE;
  }
}
