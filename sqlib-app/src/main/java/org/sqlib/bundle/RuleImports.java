package org.sqlib.bundle;

import java.util.List;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.bundle.References.Field;
import org.sqlib.bundle.References.Target;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.SrlParser;

/** The rule sets that a rule set's text imports by name. */
final class RuleImports {
  /** The field that pins each import to a version. */
  static final String FIELD = "imports";

  private RuleImports() {}

  /** None for a text that does not parse, which is reported when it is checked. */
  static List<Target> unpinned(Item item, Revision version) {
    if (item.kind() != Kind.RULE_SET) {
      return List.of();
    }
    try {
      return SrlParser.parse(version.content().path("srl").asText(), null).imports().stream()
          .map(declared -> declared.iri())
          .filter(iri -> !version.content().path(FIELD).has(iri))
          .map(RuleImports::target)
          .toList();
    } catch (SqlibException e) {
      return List.of();
    }
  }

  static String label(String iri) {
    return target(iri).label();
  }

  private static Target target(String iri) {
    String name = iri.replaceAll("^\\./|\\.srl$", "").replace("%20", " ");
    return new Target(new Field(Kind.RULE_SET, true), name, null);
  }
}
