package org.sqlib.srl.engine;

import com.google.common.primitives.Ints;
import java.util.concurrent.Semaphore;

/**
 * How large an evaluation may grow before it ends in an error.
 *
 * @param maxTriples inferred triples; the base graph does not count
 * @param maxBytes an estimate of the heap taken by terms, triples and indexes, base graph included
 * @param sharedMegabytes what all the evaluations under these limits may take together
 */
public record RuleLimits(long maxTriples, long maxBytes, Semaphore sharedMegabytes) {
  /** Limits under which two evaluations at once can each grow to the full size. */
  public RuleLimits(long maxTriples, long maxBytes) {
    this(maxTriples, maxBytes, new Semaphore(Ints.saturatedCast(2 * (maxBytes >> 20))));
  }
}
