package org.sqlib.rdf;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The RDF syntaxes that sqlib reads. */
public enum RdfFormat {
  TURTLE("Turtle", "text/turtle", ".ttl"),
  N_TRIPLES("N-Triples", "application/n-triples", ".nt"),
  N_QUADS("N-Quads", "application/n-quads", ".nq"),
  TRIG("TriG", "application/trig", ".trig"),
  JSON_LD("JSON-LD", "application/ld+json", ".jsonld"),
  RDF_XML("RDF/XML", "application/rdf+xml", ".rdf", ".owl");

  private final String label;
  private final String mediaType;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  RdfFormat(String label, String mediaType, String... extensions) {
    this.label = label;
    this.mediaType = mediaType;
    this.extensions = List.of(extensions);
  }

  /** The syntax's name, for messages. */
  public String label() {
    return label;
  }

  public String mediaType() {
    return mediaType;
  }

  /** The usual end of a file's name, with its dot. */
  public String extension() {
    return extensions.get(0);
  }

  /** The format of a media type, whatever its letter case and parameters. */
  public static RdfFormat ofMediaType(String mediaType) {
    String bare = mediaType.split(";", 2)[0].strip();
    for (RdfFormat format : values()) {
      if (format.mediaType.equalsIgnoreCase(bare)) {
        return format;
      }
    }
    throw new SqlibException(
        ErrorCode.UNSUPPORTED_MEDIA_TYPE,
        "\"%s\" is not an RDF format. Send one of: %s."
            .formatted(bare, String.join(", ", mediaTypes())));
  }

  public static Optional<RdfFormat> ofFileName(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> format.extensions.stream().anyMatch(lowerCase::endsWith))
        .findFirst();
  }

  public static List<String> mediaTypes() {
    return Arrays.stream(values()).map(RdfFormat::mediaType).toList();
  }
}
