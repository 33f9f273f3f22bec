package org.sqlib.sparql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/** Argument terms in the form that SPARQL Results JSON gives them. */
public final class JsonTerms {
  private static final String LANGUAGE = "xml:lang";
  private static final String DIRECTION = "its:dir";
  private static final List<String> TERM_FIELDS = List.of("type", "value");
  private static final List<String> LITERAL_FIELDS =
      List.of("type", "value", "datatype", LANGUAGE, DIRECTION);
  private static final List<String> TRIPLE_FIELDS = List.of("subject", "predicate", "object");

  private JsonTerms() {}

  public static Node read(JsonNode term) {
    if (!term.path("type").isTextual() || !term.has("value")) {
      throw Arguments.invalid(
          "Send a term such as {\"type\":\"uri\",\"value\":\"https://example.org/a\"} or"
              + " {\"type\":\"literal\",\"value\":\"text\"}.");
    }
    return switch (term.path("type").textValue()) {
      case "uri" -> Terms.iri(value(only(TERM_FIELDS, term)));
      case "literal", "typed-literal" -> literal(only(LITERAL_FIELDS, term));
      case "triple" -> triple(only(TRIPLE_FIELDS, only(TERM_FIELDS, term).path("value")));
      case "bnode" -> throw Terms.blankNode();
      default -> throw Arguments.invalid("A term's type must be uri, literal or triple.");
    };
  }

  public static ObjectNode write(Node term) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (term.isURI()) {
      return json.put("type", "uri").put("value", term.getURI());
    }
    if (term.isTripleTerm()) {
      ObjectNode parts = json.put("type", "triple").putObject("value");
      parts.set("subject", write(term.getTriple().getSubject()));
      parts.set("predicate", write(term.getTriple().getPredicate()));
      parts.set("object", write(term.getTriple().getObject()));
      return json;
    }
    if (!term.isLiteral()) {
      throw Terms.blankNode();
    }
    json.put("type", "literal").put("value", term.getLiteralLexicalForm());
    if (term.getLiteralBaseDirection() != null) {
      json.put(DIRECTION, term.getLiteralBaseDirection().direction());
    }
    if (!term.getLiteralLanguage().isEmpty()) {
      json.put(LANGUAGE, term.getLiteralLanguage());
    } else if (!XSDDatatype.XSDstring.getURI().equals(term.getLiteralDatatypeURI())) {
      json.put("datatype", term.getLiteralDatatypeURI());
    }
    return json;
  }

  private static Node literal(JsonNode term) {
    String language = text(term, LANGUAGE);
    String direction = text(term, DIRECTION);
    String datatype = text(term, "datatype");
    if (language == null || language.isEmpty()) {
      if (direction != null) {
        throw Arguments.invalid("its:dir needs xml:lang beside it.");
      }
      return datatype == null ? Terms.string(value(term)) : Terms.typed(value(term), datatype);
    }
    String implied = (direction == null ? RDF.dtLangString : RDF.dtDirLangString).getURI();
    if (datatype != null && !datatype.equals(implied)) {
      throw Arguments.invalid("A literal takes xml:lang or datatype, not both.");
    }
    return Terms.tagged(value(term), direction == null ? language : language + "--" + direction);
  }

  private static Node triple(JsonNode parts) {
    Node triple =
        NodeFactory.createTripleTerm(
            read(parts.path("subject")), read(parts.path("predicate")), read(parts.path("object")));
    Terms.check(triple);
    return triple;
  }

  private static JsonNode only(List<String> fields, JsonNode object) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!fields.contains(field.getKey())) {
        throw Arguments.invalid(
            "Unknown field '%s'. The fields are: %s."
                .formatted(field.getKey(), String.join(", ", fields)));
      }
    }
    return object;
  }

  private static String value(JsonNode term) {
    String value = text(term, "value");
    if (value == null) {
      throw Arguments.invalid("A term's value must be a string.");
    }
    return value;
  }

  private static @Nullable String text(JsonNode term, String field) {
    if (!term.hasNonNull(field)) {
      return null;
    }
    if (!term.path(field).isTextual()) {
      throw Arguments.invalid("A term's " + field + " must be a string.");
    }
    return term.path(field).textValue();
  }
}
