package org.sqlib.spi;

import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.QueryType;
import org.apache.jena.query.Syntax;

/** A query with its arguments in place. Each form is produced only when it is asked for. */
public interface BoundQuery {
  /** What relative IRIs resolve against when a text has no base, in place of a server path. */
  String DEFAULT_BASE = "http://sqlib.invalid/";

  QueryType type();

  /** The author's text, with only the slots rewritten. */
  String text();

  /**
   * The same query, parsed; do not change it.
   *
   * @throws SqlibException if the text is vendor syntax
   */
  Query parsed();

  /** Standard SPARQL without slots. */
  static BoundQuery of(String text) {
    record Plain(QueryType type, String text, Query parsed) implements BoundQuery {}
    Query parsed = QueryFactory.create(text, DEFAULT_BASE, Syntax.syntaxSPARQL_12);
    return new Plain(parsed.queryType(), text, parsed);
  }
}
