package org.sqlib.srl.engine;

/**
 * How large one evaluation may grow before it ends in an error.
 *
 * @param maxTriples inferred triples; the base graph does not count
 * @param maxBytes an estimate of the heap taken by terms, triples and indexes, base graph included
 */
public record Limits(long maxTriples, long maxBytes) {
  /** For a process that does nothing else. */
  public static Limits wholeHeap() {
    return new Limits(Long.MAX_VALUE, Runtime.getRuntime().maxMemory());
  }
}
