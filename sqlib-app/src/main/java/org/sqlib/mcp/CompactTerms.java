package org.sqlib.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.atlas.lib.EscapeStr;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.RiotChars;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;

/**
 * Writes the terms of one result as JSON values that cost few tokens. Numbers, booleans and plain
 * strings are themselves; everything else is a string in Turtle syntax, and so is a plain string
 * that could be mistaken for one.
 */
final class CompactTerms implements Cells {
  private static final String XSD_STRING = XSD.xstring.getURI();
  private static final String XSD_BOOLEAN = XSD.xboolean.getURI();
  private static final Set<String> NUMBER_TYPES =
      Set.of(
          XSD.integer.getURI(),
          XSD.decimal.getURI(),
          XSD.xdouble.getURI(),
          XSD.xfloat.getURI(),
          XSD.xlong.getURI(),
          XSD.xint.getURI(),
          XSD.xshort.getURI(),
          XSD.nonNegativeInteger.getURI(),
          XSD.positiveInteger.getURI());

  /** Any number of this many digits survives a client that reads numbers as doubles. */
  private static final int SAFE_DIGITS = 15;

  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]{0,20})(\\.[0-9]{1,20})?([eE][-+]?[0-9]{1,2})?");

  private final Map<String, String> namespaces;
  private final List<Map.Entry<String, String>> candidates;
  private final Map<String, String> used = new LinkedHashMap<>();

  CompactTerms(Map<String, String> prefixes) {
    namespaces = new HashMap<>(prefixes);
    namespaces.putIfAbsent("xsd", XSD.NS);
    candidates = new ArrayList<>(namespaces.entrySet());
  }

  /** The prefixes written so far, in the order of their first use. */
  @Override
  public Map<String, String> prefixes() {
    return Collections.unmodifiableMap(used);
  }

  @Override
  public void write(@Nullable Node term, JsonGenerator out) throws IOException {
    if (term == null) {
      out.writeNull();
      return;
    }
    if (!term.isLiteral()) {
      out.writeString(turtle(term));
      return;
    }
    String text = term.getLiteralLexicalForm();
    String type = term.getLiteralDatatypeURI();
    if (type.equals(XSD_STRING) && !resemblesTurtle(text)) {
      out.writeString(text);
    } else if (NUMBER_TYPES.contains(type) && survivesAsDouble(text)) {
      out.writeNumber(text);
    } else if (type.equals(XSD_BOOLEAN) && (text.equals("true") || text.equals("false"))) {
      out.writeBoolean(text.equals("true"));
    } else {
      out.writeString(turtle(term));
    }
  }

  private boolean resemblesTurtle(String text) {
    if (text.startsWith("\"") || text.startsWith("<") || text.startsWith("_:")) {
      return true;
    }
    int colon = text.indexOf(':');
    return colon >= 0 && namespaces.containsKey(text.substring(0, colon));
  }

  private static boolean survivesAsDouble(String text) {
    if (isShortAndPlain(text)) {
      return true;
    }
    if (!JSON_NUMBER.matcher(text).matches()) {
      return false;
    }
    return new BigDecimal(text).compareTo(BigDecimal.valueOf(Double.parseDouble(text))) == 0;
  }

  /** Digits that do not start with zero, with at most one point, which is between two of them. */
  private static boolean isShortAndPlain(String text) {
    int point = text.indexOf('.');
    for (int i = 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return point != 0
        && point < text.length() - 1
        && text.length() <= SAFE_DIGITS
        && text.charAt(0) != '0';
  }

  private String turtle(Node term) {
    if (term.isURI()) {
      return shorten(term.getURI());
    }
    if (term.isBlank()) {
      return "_:" + NodeFmtLib.encodeBNodeLabel(term.getBlankNodeLabel());
    }
    if (term.isTripleTerm()) {
      Triple triple = term.getTriple();
      return "<<( %s %s %s )>>"
          .formatted(
              turtle(triple.getSubject()),
              turtle(triple.getPredicate()),
              turtle(triple.getObject()));
    }
    String type = term.getLiteralDatatypeURI();
    if (type.equals(XSD_STRING) || !term.getLiteralLanguage().isEmpty()) {
      return NodeFmtLib.strNT(term);
    }
    return '"' + EscapeStr.stringEsc(term.getLiteralLexicalForm()) + "\"^^" + shorten(type);
  }

  private String shorten(String iri) {
    Map.Entry<String, String> longest = null;
    for (Map.Entry<String, String> candidate : candidates) {
      String namespace = candidate.getValue();
      if (iri.startsWith(namespace)
          && (longest == null || namespace.length() > longest.getValue().length())) {
        longest = candidate;
      }
    }
    if (longest == null || !isLocalName(iri, longest.getValue().length())) {
      return "<" + iri + ">";
    }
    used.putIfAbsent(longest.getKey(), longest.getValue());
    return longest.getKey() + ":" + iri.substring(longest.getValue().length());
  }

  /** Whether the rest of an IRI can follow a prefix in SPARQL without escapes. */
  private static boolean isLocalName(String iri, int start) {
    for (int i = start; i < iri.length(); i++) {
      char c = iri.charAt(i);
      boolean allowed =
          switch (c) {
            case '-' -> i > start;
            case '.' -> i > start && i < iri.length() - 1;
            default -> RiotChars.isPNChars_U_N(c);
          };
      if (!allowed) {
        return false;
      }
    }
    return true;
  }
}
