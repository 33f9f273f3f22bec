package org.sqlib.srl.syntax;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.BoundQuery;
import org.sqlib.srl.syntax.Token.Kind;

/** Reads IRIs, literals and variables, under the declarations made so far. */
final class TermParser {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");

  private final Cursor cursor;
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private @Nullable String base;

  TermParser(Cursor cursor) {
    this.cursor = cursor;
  }

  String base() {
    return Objects.requireNonNullElse(base, BoundQuery.DEFAULT_BASE);
  }

  Map<String, String> prefixes() {
    return Collections.unmodifiableMap(prefixes);
  }

  void declare(Map<String, String> more) {
    prefixes.putAll(more);
  }

  void baseDeclaration() {
    base = iriInBrackets();
  }

  void prefixDeclaration() {
    String name = cursor.peek().value();
    if (!cursor.at(Kind.PREFIXED_NAME) || name.indexOf(':') != name.length() - 1) {
      throw cursor.expected("a prefix that ends in ':'");
    }
    cursor.take();
    prefixes.put(name.substring(0, name.length() - 1), iriInBrackets());
  }

  /** A relative reference stays so, unless a BASE has been declared. */
  String importedIri() {
    return base == null && cursor.at(Kind.IRI) ? cursor.take().value() : iri().getURI();
  }

  boolean atIri() {
    return cursor.at(Kind.IRI) || cursor.at(Kind.PREFIXED_NAME);
  }

  boolean atLiteral() {
    return cursor.at(Kind.STRING)
        || cursor.at(Kind.NUMBER)
        || cursor.at("true")
        || cursor.at("false");
  }

  boolean atVerb() {
    return atIri() || atTypeKeyword() || cursor.at(Kind.VARIABLE);
  }

  /** An IRI or {@code a}. */
  Node property() {
    if (atTypeKeyword()) {
      cursor.take();
      return RDF.Nodes.type;
    }
    if (!atIri()) {
      throw cursor.expected("a predicate");
    }
    return iri();
  }

  Var variable() {
    return Var.alloc(cursor.expect(Kind.VARIABLE, "a variable").value());
  }

  Node iri() {
    if (!cursor.at(Kind.PREFIXED_NAME)) {
      return NodeFactory.createURI(iriInBrackets());
    }
    Token name = cursor.take();
    int colon = name.value().indexOf(':');
    String prefix = name.value().substring(0, colon);
    String namespace = prefixes.get(prefix);
    if (namespace == null) {
      throw name.error(
          "The prefix '"
              + prefix
              + ":' is not declared. Add PREFIX "
              + prefix
              + ": <...> above this line.");
    }
    return NodeFactory.createURI(namespace + name.value().substring(colon + 1));
  }

  Node literal() {
    Token token = cursor.take();
    String value = token.value();
    if (token.kind() == Kind.WORD) {
      return NodeFactory.createLiteralDT(value.toLowerCase(Locale.ROOT), XSDDatatype.XSDboolean);
    }
    if (token.kind() == Kind.NUMBER) {
      boolean hasExponent = value.contains("e") || value.contains("E");
      return NodeFactory.createLiteralDT(
          value,
          hasExponent
              ? XSDDatatype.XSDdouble
              : value.contains(".") ? XSDDatatype.XSDdecimal : XSDDatatype.XSDinteger);
    }
    if (cursor.at(Kind.LANGUAGE)) {
      return inLanguage(value, cursor.take());
    }
    return cursor.accept("^^") ? typed(value) : NodeFactory.createLiteralString(value);
  }

  private Node typed(String lexicalForm) {
    Token at = cursor.peek();
    String datatype = iri().getURI();
    if (datatype.equals(RDF.langString.getURI()) || datatype.equals(RDF.dirLangString.getURI())) {
      throw at.error("A string of this datatype is written with its language, as in \"text\"@en.");
    }
    return NodeFactory.createLiteralDT(
        lexicalForm, TypeMapper.getInstance().getSafeTypeByName(datatype));
  }

  private static Node inLanguage(String text, Token tag) {
    String[] parts = tag.value().split("--", -1);
    if (parts.length == 1) {
      return NodeFactory.createLiteralLang(text, parts[0]);
    }
    if (parts.length > 2 || !(parts[1].equals("ltr") || parts[1].equals("rtl"))) {
      throw tag.error("A base direction is 'ltr' or 'rtl', in lower case.");
    }
    return NodeFactory.createLiteralDirLang(text, parts[0], parts[1]);
  }

  private boolean atTypeKeyword() {
    return cursor.at(Kind.WORD) && cursor.peek().value().equals("a");
  }

  private String iriInBrackets() {
    Token token = cursor.expect(Kind.IRI, "an IRI");
    if (SCHEME.matcher(token.value()).lookingAt()) {
      return token.value();
    }
    try {
      return IRIx.create(base()).resolve(token.value()).str();
    } catch (IRIException e) {
      throw token.error("This IRI cannot be resolved against its base: " + e.getMessage());
    }
  }
}
