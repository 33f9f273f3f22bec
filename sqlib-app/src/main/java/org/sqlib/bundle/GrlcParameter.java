package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.vocabulary.XSD;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/**
 * A variable such as {@code ?_genre_iri} or {@code ?__born_xsd_date}, which grlc reads as a
 * parameter.
 *
 * @param type the suffix after the name; empty if there is none
 * @param localName the second suffix, when {@code type} is a datatype's prefix
 */
record GrlcParameter(
    String variable, String name, boolean required, String type, String localName) {
  private static final Pattern VARIABLE = Pattern.compile("(__?)([^_]+)(?:_([^_]*))?(?:_(.*))?");
  private static final Set<String> XSD_KINDS =
      Set.of("integer", "decimal", "boolean", "date", "dateTime");
  private static final Set<String> OTHER_XSD_TYPES =
      Set.of("float", "double", "int", "long", "time", "duration", "gYear", "gYearMonth", "anyURI");

  static Optional<GrlcParameter> of(String variable) {
    Matcher parts = VARIABLE.matcher(variable);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new GrlcParameter(
            variable,
            parts.group(2),
            parts.group(1).length() == 1,
            parts.group(3) == null ? "" : parts.group(3),
            parts.group(4) == null ? "" : parts.group(4)));
  }

  /** The name and type of the tool's parameter. */
  ObjectNode describe(Map<String, String> prefixes) {
    ObjectNode parameter = Json.object().put("name", name);
    if (!localName.isEmpty()) {
      String namespace = prefixes.getOrDefault(type, type.equals("xsd") ? XSD.NS : null);
      if (namespace == null) {
        throw SqlibException.invalid(
            "?%s is read as a parameter of the datatype %s:%s. Declare that prefix."
                .formatted(variable, type, localName));
      }
      return typed(parameter, namespace, localName);
    }
    if (XSD_KINDS.contains(type) || OTHER_XSD_TYPES.contains(type)) {
      return typed(parameter, XSD.NS, type);
    }
    return switch (type) {
      case "iri" -> parameter.put("kind", "iri");
      case "number" -> parameter.put("kind", "number");
      default ->
          type.length() == 2
              ? parameter.put("kind", "langString").put("language", type)
              : parameter.put("kind", "string");
    };
  }

  private static ObjectNode typed(ObjectNode parameter, String namespace, String localName) {
    return namespace.equals(XSD.NS) && XSD_KINDS.contains(localName)
        ? parameter.put("kind", localName)
        : parameter.put("kind", "string").put("datatype", namespace + localName);
  }
}
