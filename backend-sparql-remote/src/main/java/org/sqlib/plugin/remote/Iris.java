package org.sqlib.plugin.remote;

import java.util.regex.Pattern;
import org.sqlib.spi.SqlibException;

/** Guards the graph names that are written between angle brackets. */
public final class Iris {
  private static final Pattern ABSOLUTE =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:[^\\x00-\\x20<>\"{}|^`\\\\]*");

  private Iris() {}

  public static String checked(String iri) {
    if (!ABSOLUTE.matcher(iri).matches()) {
      throw SqlibException.invalid("A graph's name must be an absolute IRI, not '" + iri + "'.");
    }
    return iri;
  }
}
