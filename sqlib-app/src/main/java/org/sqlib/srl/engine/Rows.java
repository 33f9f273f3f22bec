package org.sqlib.srl.engine;

import java.util.Arrays;

/** A list of triples of term numbers. It is kept in pages, so that growing copies nothing. */
final class Rows {
  static final int SUBJECT = 0;
  static final int PREDICATE = 1;
  static final int OBJECT = 2;

  private static final int COLUMNS = 3;
  private static final int PAGE_BITS = 10;
  private static final int PAGE_ROWS = 1 << PAGE_BITS;

  /** Three columns and the row number under its predicate, with room to grow. */
  private static final int BYTES_PER_ROW = 20;

  private final Budget budget;
  private int[][] pages = new int[4][];
  private int size;

  Rows(Budget budget) {
    this.budget = budget;
  }

  void add(int subject, int predicate, int object) {
    int at = offset(size);
    int[] page = at == 0 ? newPage() : pages[size >> PAGE_BITS];
    page[at + SUBJECT] = subject;
    page[at + PREDICATE] = predicate;
    page[at + OBJECT] = object;
    size++;
  }

  int get(int row, int column) {
    return pages[row >> PAGE_BITS][offset(row) + column];
  }

  int size() {
    return size;
  }

  private int[] newPage() {
    budget.spend((long) BYTES_PER_ROW * PAGE_ROWS);
    int number = size >> PAGE_BITS;
    if (number == pages.length) {
      pages = Arrays.copyOf(pages, 2 * number);
    }
    pages[number] = new int[PAGE_ROWS * COLUMNS];
    return pages[number];
  }

  private static int offset(int row) {
    return (row & (PAGE_ROWS - 1)) * COLUMNS;
  }
}
