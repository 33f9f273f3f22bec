package org.sqlib.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlib.sparql.Terms;
import org.sqlib.spi.SqlibException;

/** An IRI with one placeholder. A value is encoded, so it cannot add a segment or a query. */
record IriTemplate(String before, String after) {
  private static final Pattern FORM = Pattern.compile("([^{}]+:[^{}]*)\\{\\w+}([^{}]*)");

  static IriTemplate parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw SqlibException.invalid(
          "'template' must be a whole IRI with one placeholder, such as"
              + " https://example.org/city/{value}.");
    }
    IriTemplate template = new IriTemplate(parts.group(1), parts.group(2));
    Terms.iri(template.expand("1"));
    return template;
  }

  /** Characters beyond ASCII stay as they are, as in R2RML. */
  String expand(String value) {
    StringBuilder iri = new StringBuilder(before);
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      if (c > 0x7F || Character.isLetterOrDigit(c) || "-._~".indexOf(c) >= 0) {
        iri.append(c);
      } else {
        iri.append("%%%02X".formatted((int) c));
      }
    }
    return iri.append(after).toString();
  }

  /** The value that expands to this IRI. */
  Optional<String> valueIn(String iri) {
    if (iri.length() <= before.length() + after.length() || !iri.startsWith(before)) {
      return Optional.empty();
    }
    try {
      String encoded = iri.substring(before.length(), iri.length() - after.length());
      return Optional.of(URLDecoder.decode(encoded, UTF_8))
          .filter(value -> expand(value).equals(iri));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }
}
