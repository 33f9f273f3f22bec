package org.sqlib.srl.engine;

/** The rows that a pattern may match: from {@code from}, and below {@code to}. */
final class Range {
  int from;
  int to;

  Range(int to) {
    this.to = to;
  }

  void set(int from, int to) {
    this.from = from;
    this.to = to;
  }
}
