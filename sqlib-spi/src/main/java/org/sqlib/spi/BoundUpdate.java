package org.sqlib.spi;

import org.apache.jena.query.Syntax;
import org.apache.jena.update.UpdateFactory;
import org.apache.jena.update.UpdateRequest;

/** An update with its arguments in place. */
public interface BoundUpdate {
  /** The author's text, with only the slots rewritten. */
  String text();

  /**
   * The same update, parsed; do not change it.
   *
   * @throws SqlibException if the text is vendor syntax
   */
  UpdateRequest parsed();

  /** Standard SPARQL without slots. */
  static BoundUpdate of(String text) {
    record Plain(String text, UpdateRequest parsed) implements BoundUpdate {}
    return new Plain(
        text, UpdateFactory.create(text, BoundQuery.DEFAULT_BASE, Syntax.syntaxSPARQL_12));
  }
}
