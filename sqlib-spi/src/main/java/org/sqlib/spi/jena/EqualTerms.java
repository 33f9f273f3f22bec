package org.sqlib.spi.jena;

import java.util.Iterator;
import java.util.List;
import org.apache.jena.atlas.iterator.Iter;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.rdf.model.impl.Util;
import org.jspecify.annotations.Nullable;

/** The terms for which {@code =} with a given term can hold, where they can be listed. */
final class EqualTerms {
  /** Jena compares these as it does plain strings. */
  private static final List<RDFDatatype> KINDS_OF_STRING =
      List.of(
          XSDDatatype.XSDnormalizedString,
          XSDDatatype.XSDtoken,
          XSDDatatype.XSDlanguage,
          XSDDatatype.XSDName,
          XSDDatatype.XSDNCName,
          XSDDatatype.XSDNMTOKEN);

  private EqualTerms() {}

  /** A number or a date has endless spellings. */
  static boolean canBeListed(@Nullable Node term) {
    return term != null && (term.isURI() || term.isBlank() || isPlainString(term));
  }

  static Iterator<Node> of(Node term, Graph graph) {
    if (!isPlainString(term)
        || (graph instanceof IndexedGraph indexed && !indexed.hasKindsOfString())) {
      return Iter.singletonIterator(term);
    }
    return Iter.concat(
        Iter.singletonIterator(term),
        Iter.iter(KINDS_OF_STRING)
            .map(kind -> NodeFactory.createLiteralDT(term.getLiteralLexicalForm(), kind))
            .filter(other -> graph.contains(Node.ANY, Node.ANY, other)));
  }

  static boolean isKindOfString(Node term) {
    return term.isLiteral() && KINDS_OF_STRING.contains(term.getLiteralDatatype());
  }

  private static boolean isPlainString(Node term) {
    return term.isLiteral() && Util.isSimpleString(term);
  }
}
