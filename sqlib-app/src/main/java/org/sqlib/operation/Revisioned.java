package org.sqlib.operation;

/** A response that has an ETag, for a later {@code If-Match}. */
public interface Revisioned {
  long revision();
}
