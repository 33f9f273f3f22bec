package org.sqlib.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.vocabulary.XSD;
import org.jspecify.annotations.Nullable;
import org.sqlib.query.ToolDefinition.Kind;
import org.sqlib.query.ToolDefinition.Parameter;
import org.sqlib.sparql.JsonTerms;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Turns a plain value into the term of one parameter's kind. */
public final class TermReader {
  private static final int MAX_DIGITS = 1000;
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");
  private static final Pattern DECIMAL = Pattern.compile("[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)");

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([eE][+-]?[0-9]{1,3})?");

  /** Any other scheme without // is far more likely a prefix that the library lacks. */
  private static final Set<String> OPAQUE_SCHEMES =
      Set.of("urn", "mailto", "tel", "tag", "did", "info", "data");

  private final Kind kind;
  private final Map<String, String> prefixes;
  private final @Nullable IriTemplate template;
  private final @Nullable String language;
  private final @Nullable String datatype;

  public TermReader(Parameter parameter, Map<String, String> prefixes) {
    this.prefixes = prefixes;
    kind = parameter.kind();
    requireKind("template", parameter.template(), Kind.IRI);
    requireKind("language", parameter.language(), Kind.LANG_STRING);
    requireKind("datatype", parameter.datatype(), Kind.STRING);
    template = parameter.template() == null ? null : IriTemplate.parse(parameter.template());
    language = parameter.language();
    datatype = parameter.datatype() == null ? null : iriOf(parameter.datatype());
    if (language != null) {
      Terms.tagged("", language);
    }
    if (datatype != null) {
      Terms.typed("", datatype);
    }
  }

  public Node read(JsonNode value) {
    return switch (kind) {
      case IRI -> iri(value);
      case STRING -> string(text(value, "a string"));
      case LANG_STRING -> langString(value);
      case INTEGER -> integer(value);
      case DECIMAL ->
          Terms.typed(number(value, DECIMAL, "a number, such as 1.5"), XSD.decimal.getURI());
      case NUMBER -> Terms.parse(number(value, NUMBER, "a number, such as 2 or 1.5"), Map.of());
      case BOOLEAN -> truth(value);
      case DATE -> checked(value, XSDDatatype.XSDdate, "a date, such as 2030-01-31");
      case DATE_TIME ->
          checked(
              value,
              XSDDatatype.XSDdateTime,
              "a time such as 2030-01-31T12:00:00Z (in a URL, + is %2B)");
      case TERM -> term(value);
    };
  }

  /** Whether some plain value could have given this term. */
  public boolean canGive(Node term) {
    return switch (kind) {
      case IRI -> term.isURI() && (template == null || template.valueIn(term.getURI()).isPresent());
      case STRING -> hasDatatype(term, datatype == null ? XSD.xstring.getURI() : datatype);
      case LANG_STRING ->
          term.isLiteral()
              && !term.getLiteralLanguage().isEmpty()
              && (language == null
                  || term.equals(Terms.tagged(term.getLiteralLexicalForm(), language)));
      case INTEGER -> isValid(term, XSDDatatype.XSDinteger);
      case DECIMAL -> isValid(term, XSDDatatype.XSDdecimal);
      case NUMBER ->
          isValid(term, XSDDatatype.XSDinteger)
              || isValid(term, XSDDatatype.XSDdecimal)
              || isValid(term, XSDDatatype.XSDdouble);
      case BOOLEAN -> isValid(term, XSDDatatype.XSDboolean);
      case DATE -> isValid(term, XSDDatatype.XSDdate);
      case DATE_TIME -> isValid(term, XSDDatatype.XSDdateTime);
      case TERM -> true;
    };
  }

  /** What a pattern is matched against. */
  public String plainText(Node term) {
    if (term.isURI()) {
      return template == null ? term.getURI() : template.valueIn(term.getURI()).orElse("");
    }
    return term.isLiteral() ? term.getLiteralLexicalForm() : Terms.write(term);
  }

  private Node iri(JsonNode value) {
    if (template == null) {
      return Terms.iri(iriOf(text(value, "an IRI as a string")));
    }
    String text = value.isIntegralNumber() ? value.asText() : text(value, "a string");
    if (text.isEmpty()) {
      throw badArgument("Send a value that is not empty.");
    }
    // An IRI from an earlier answer can be sent back as it is.
    String whole = expanded(text).orElse(text);
    return Terms.iri(template.valueIn(whole).isPresent() ? whole : template.expand(text));
  }

  private String iriOf(String text) {
    return expanded(text)
        .orElseThrow(
            () ->
                badArgument(
                    Terms.quote(text)
                        + " is neither an IRI nor a name with one of the library's prefixes. Send"
                        + " one such as https://example.org/a, or any IRI in < and >."));
  }

  private Optional<String> expanded(String text) {
    if (text.startsWith("<") && text.endsWith(">")) {
      return Optional.of(text.substring(1, text.length() - 1));
    }
    int colon = text.indexOf(':');
    if (colon < 0) {
      return Optional.empty();
    }
    if (text.startsWith("//", colon + 1)) {
      return Optional.of(text);
    }
    String prefix = text.substring(0, colon);
    String namespace = prefixes.get(prefix);
    return namespace != null
        ? Optional.of(namespace + text.substring(colon + 1))
        : Optional.of(text).filter(iri -> OPAQUE_SCHEMES.contains(prefix.toLowerCase(Locale.ROOT)));
  }

  private Node string(String text) {
    if (datatype == null) {
      return Terms.string(text);
    }
    Node typed = Terms.typed(text, datatype);
    if (!typed.getLiteral().isWellFormed()) {
      throw badArgument(Terms.quote(text) + " is not a valid " + datatype + ".");
    }
    return typed;
  }

  private Node langString(JsonNode value) {
    if (language != null) {
      return Terms.tagged(text(value, "a string"), language);
    }
    String text = text(value, "text and its language, such as Lima@es");
    int mark = text.lastIndexOf('@');
    if (mark < 0) {
      throw badArgument("Send text and its language, such as Lima@es.");
    }
    return text.startsWith("\"") && text.startsWith("\"@", mark - 1)
        ? Terms.parse(text, prefixes)
        : Terms.tagged(text.substring(0, mark), text.substring(mark + 1));
  }

  private static Node integer(JsonNode value) {
    // Stores match terms, not values, and hold integers in their shortest form.
    String digits = number(value, INTEGER, "a whole number");
    return Terms.typed(new BigInteger(digits).toString(), XSD.integer.getURI());
  }

  private static Node truth(JsonNode value) {
    if (!value.asText().equals("true") && !value.asText().equals("false")) {
      throw badArgument("Send true or false.");
    }
    return Terms.typed(value.asText(), XSD.xboolean.getURI());
  }

  private Node term(JsonNode value) {
    if (value.isObject()) {
      return JsonTerms.read(value);
    }
    if (value.isNumber() || value.isBoolean()) {
      return Terms.parse(
          value.isNumber() ? number(value, DECIMAL, "a number") : value.asText(), prefixes);
    }
    String text = text(value, "a term as SPARQL writes it");
    boolean isLiteral = text.startsWith("\"") || text.startsWith("'") || !text.contains(":");
    return isLiteral ? Terms.parse(text, prefixes) : Terms.iri(iriOf(text));
  }

  private static String number(JsonNode value, Pattern form, String expected) {
    String text = value.asText();
    if (value.isFloatingPointNumber()) {
      BigDecimal number = value.decimalValue();
      // Written out, 1e999999999 would fill the heap.
      text = Math.abs((long) number.scale()) > MAX_DIGITS ? "" : number.toPlainString();
    }
    if (text.length() > MAX_DIGITS || !form.matcher(text).matches()) {
      throw badArgument("Send " + expected + ".");
    }
    return text;
  }

  private static Node checked(JsonNode value, XSDDatatype type, String expected) {
    String text = text(value, expected);
    if (!isValid(text, type)) {
      throw badArgument("Send " + expected + ", not " + Terms.quote(text) + ".");
    }
    return Terms.typed(text, type.getURI());
  }

  private static boolean isValid(Node term, XSDDatatype type) {
    return hasDatatype(term, type.getURI()) && isValid(term.getLiteralLexicalForm(), type);
  }

  private static boolean isValid(String text, XSDDatatype type) {
    return text.length() <= MAX_DIGITS && text.equals(text.strip()) && type.isValid(text);
  }

  private static boolean hasDatatype(Node term, String datatype) {
    return term.isLiteral() && term.getLiteralDatatypeURI().equals(datatype);
  }

  private static String text(JsonNode value, String expected) {
    if (!value.isTextual()) {
      throw badArgument("Send " + expected + ".");
    }
    return value.textValue();
  }

  private static SqlibException badArgument(String detail) {
    return new SqlibException(ErrorCode.INVALID_ARGUMENT, detail);
  }

  private void requireKind(String field, @Nullable String value, Kind needed) {
    if (value != null && kind != needed) {
      throw SqlibException.invalid("'" + field + "' needs the kind " + needed.wireName() + ".");
    }
  }
}
