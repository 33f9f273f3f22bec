package org.sqlib.discovery;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.sqlib.discovery.schema.Probe;
import org.sqlib.discovery.schema.Profile;

/** The properties by which a backend names things, whatever their vocabulary. */
final class Labels {
  private static final Set<String> NAMES =
      Set.of("label", "preflabel", "altlabel", "name", "title");

  private Labels() {}

  /** Binds {@code ?label} to each name of the variable's value. */
  static String pattern(Explorer explorer, String variable) {
    String path =
        explorer.schema().properties().keySet().stream()
            .filter(iri -> NAMES.contains(Profile.localName(iri).toLowerCase(Locale.ROOT)))
            .map(Probe::iri)
            .collect(Collectors.joining("|"));
    return path.isEmpty() ? "FILTER(false)" : "?" + variable + " " + path + " ?label .";
  }
}
