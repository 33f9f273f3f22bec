package org.sqlib.results;

import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.riot.out.NodeFmtLib;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** What every writer asks about a term. */
final class Terms {
  private static final String XSD_STRING = XSDDatatype.XSDstring.getURI();

  private Terms() {}

  /** A label that every syntax allows, and that no other blank node has. */
  static String label(Node blank) {
    return NodeFmtLib.encodeBNodeLabel(blank.getBlankNodeLabel());
  }

  static String datatype(Node literal) {
    // Nearly every datatype is of this class, and asking through the interface is much slower.
    return literal.getLiteralDatatype() instanceof XSDDatatype xsd
        ? xsd.getURI()
        : literal.getLiteralDatatypeURI();
  }

  static boolean isPlainString(Node literal) {
    return XSD_STRING.equals(datatype(literal));
  }

  static @Nullable String direction(Node literal) {
    TextDirection direction = literal.getLiteralBaseDirection();
    return direction == null ? null : direction.direction();
  }

  /** Whether the text is a whole number that JSON and Turtle both read as it stands. */
  static boolean isPlainInteger(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    if (text.length() == start || (text.charAt(start) == '0' && text.length() > start + 1)) {
      return false;
    }
    for (int i = start; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  static SqlibException inexpressible(String format, String what, String instead) {
    return new SqlibException(
        ErrorCode.NOT_ACCEPTABLE,
        "The result holds %s, which %s cannot. Ask for %s.".formatted(what, format, instead));
  }

  static SqlibException namedGraphIn(String format) {
    return inexpressible(format, "a named graph", "TriG, N-Quads or JSON-LD");
  }

  static SqlibException notRdf(Node term) {
    return new SqlibException(
        ErrorCode.BACKEND_FAILED, "The backend answered with " + term + ", which is not RDF.");
  }
}
