package org.sqlib.spi;

import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.algebra.Table;

/**
 * A {@link BoundQuery} that also offers its arguments apart from its text, so that a backend can
 * plan the {@link #template} once and run it many times. Using this form is optional.
 */
public interface PlannableQuery extends BoundQuery {
  String SLOT_MARKER = "urn:sqlib:slot:";

  /**
   * The parsed query with markers in place of arguments: the same object on every call of one saved
   * version, which makes it a weak cache key. Do not change it. The VALUES clause of slot <i>n</i>
   * has one row, whose every cell is {@code slotMarker(n)}.
   */
  Query template();

  /** The rows for each slot, by slot number. An omitted slot has one row that binds nothing. */
  List<Table> slotRows();

  /** This call's value for each number that marks a named LIMIT or OFFSET in the template. */
  Map<Long, Long> numbers();

  static Node slotMarker(int slot) {
    return NodeFactory.createURI(SLOT_MARKER + slot);
  }
}
