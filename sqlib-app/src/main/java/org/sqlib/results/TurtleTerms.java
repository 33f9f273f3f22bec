package org.sqlib.results;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;

/** Terms as Turtle and its relatives write them. */
final class TurtleTerms {
  private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]++(-[a-zA-Z0-9]++)*+");

  private final Output out;
  private final Map<String, String> prefixesByNamespace;
  private final boolean bareIntegers;
  private String checkedLanguage = "";

  TurtleTerms(Output out, Map<String, String> prefixesByNamespace, boolean bareIntegers) {
    this.out = out;
    this.prefixesByNamespace = prefixesByNamespace;
    this.bareIntegers = bareIntegers;
  }

  /** A term's text without its type or language, for the formats that are plain by design. */
  static String plainText(Node term) throws IOException {
    if (term.isURI()) {
      return term.getURI();
    }
    if (term.isLiteral()) {
      return term.getLiteralLexicalForm();
    }
    if (term.isBlank()) {
      return "_:" + Terms.label(term);
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Output out = new Output(text);
    new TurtleTerms(out, Map.of(), true).write(term);
    out.drain();
    return text.toString(UTF_8);
  }

  void write(Node term) throws IOException {
    if (term.isURI()) {
      iri(term.getURI());
    } else if (term.isLiteral()) {
      literal(term);
    } else if (term.isBlank()) {
      out.put("_:").put(Terms.label(term));
    } else if (term.isTripleTerm()) {
      out.put("<<( ");
      write(term.getTriple());
      out.put(" )>>");
    } else {
      throw Terms.notRdf(term);
    }
  }

  void write(Triple triple) throws IOException {
    write(triple.getSubject());
    out.put(' ');
    write(triple.getPredicate());
    out.put(' ');
    write(triple.getObject());
  }

  private void iri(String iri) throws IOException {
    if (!prefixesByNamespace.isEmpty()) {
      int split = iri.length();
      while (split > 0 && isNameCharacter(iri.charAt(split - 1))) {
        split--;
      }
      String prefix = prefixesByNamespace.get(iri.substring(0, split));
      if (prefix != null && !iri.startsWith("-", split)) {
        out.put(prefix).put(':').put(iri.substring(split));
        return;
      }
    }
    out.put('<').put(iri, Escaping.IRI).put('>');
  }

  private static boolean isNameCharacter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '-';
  }

  private void literal(Node literal) throws IOException {
    String text = literal.getLiteralLexicalForm();
    if (bareIntegers
        && XSDDatatype.XSDinteger.getURI().equals(Terms.datatype(literal))
        && Terms.isPlainInteger(text)) {
      out.put(text);
    } else {
      out.put('"').put(text, Escaping.QUOTED).put('"');
      literalSuffix(literal);
    }
  }

  void literalSuffix(Node literal) throws IOException {
    String language = literal.getLiteralLanguage();
    if (!language.isEmpty()) {
      checkLanguage(language);
      out.put('@').put(language);
      String direction = Terms.direction(literal);
      if (direction != null) {
        out.put("--").put(direction);
      }
    } else if (!Terms.isPlainString(literal)) {
      out.put('^').put('^');
      iri(Terms.datatype(literal));
    }
  }

  /** STRLANG takes any text, and a tag has no escapes that would keep it from being syntax. */
  private void checkLanguage(String language) {
    if (!language.equals(checkedLanguage) && !LANGUAGE.matcher(language).matches()) {
      throw Terms.inexpressible("this format", "an invalid language tag", "JSON");
    }
    checkedLanguage = language;
  }
}
