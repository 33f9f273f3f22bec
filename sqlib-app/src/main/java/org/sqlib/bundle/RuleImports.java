package org.sqlib.bundle;

import java.util.List;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.SrlParser;

/** The rule sets that a rule set's text imports by name. */
final class RuleImports {
  /** The field that pins each import to a version. */
  static final String FIELD = "imports";

  private RuleImports() {}

  /** None for a text that does not parse, which is reported when it is checked. */
  static List<String> labels(Item item) {
    if (item.kind() != Kind.RULE_SET) {
      return List.of();
    }
    try {
      return item.versions().stream()
          .map(version -> SrlParser.parse(version.content().path("srl").asText(), null))
          .flatMap(document -> document.imports().stream())
          .map(declared -> label(declared.iri()))
          .toList();
    } catch (SqlibException e) {
      return List.of();
    }
  }

  static String label(String iri) {
    return Item.label(Kind.RULE_SET, iri.replaceAll("^\\./|\\.srl$", "").replace("%20", " "));
  }
}
