package org.sqlib.srl.engine;

/** One link in a chain of nested loops. It calls the next link for each solution that it yields. */
interface Step {
  /** Ends a chain that only asks whether there is any solution. */
  Step FOUND = slots -> true;

  /**
   * Continues one solution.
   *
   * @param slots a term for each of the rule's constants and for each variable bound so far
   * @return whether to stop the whole chain
   */
  boolean run(int[] slots);

  /**
   * Passes over the entries of an {@link Index} for which {@link #run} is known to do nothing.
   *
   * @param free the slot that would take each entry's term
   * @return the offset of the first entry to run, from {@code at} up to {@code end}
   */
  default int skip(int[] slots, int free, int[] entries, int at, int end) {
    return at;
  }
}
