package org.sqlib.srl.engine;

/** Asks a table for the triple in three slots, for one entry of an index after another. */
record Presence(TripleTable table, int subject, int predicate, int object) {
  /**
   * As {@link Step#skip}: passes the entries that make the triple present, or those that do not.
   */
  int skipWhile(boolean present, int[] slots, int free, int[] entries, int from, int end) {
    TripleTable.Relation relation = predicate == free ? null : table.relation(slots[predicate]);
    if (relation == null) {
      return from;
    }
    int at = from;
    for (; at < end; at += Index.STRIDE) {
      slots[free] = entries[at + 1];
      if (relation.contains(slots[subject], slots[object]) != present) {
        break;
      }
    }
    return at;
  }
}
