package org.sqlib.srl.syntax;

import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Triple;

/**
 * One parsed text. The blank nodes of its data are shared with no other document.
 *
 * @param data the triples of all its DATA blocks
 * @param prefixes the last declaration of each prefix
 */
public record Document(
    List<Rule> rules, List<DataBlock> data, List<Import> imports, Map<String, String> prefixes) {

  /** A DATA block. */
  public record DataBlock(List<Triple> triples, Position position) {}

  /** An IMPORTS declaration. Without a BASE, its IRI may be relative to the document's location. */
  public record Import(String iri, Position position) {}
}
