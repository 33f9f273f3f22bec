package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** {@code library.yml}: the library's definition, and the version of the folder format. */
final class LibraryFile {
  private static final String FIELD = "format";
  private static final int FORMAT = 1;

  private LibraryFile() {}

  /** A newer format is {@link ErrorCode#UNSUPPORTED}, and then no other file may be trusted. */
  static ObjectNode read(String text) {
    ObjectNode library = Yaml.read(text);
    JsonNode format = library.remove(FIELD);
    if (format != null && format.asLong() < 1) {
      throw SqlibException.invalid("Write 'format: " + FORMAT + "', or leave it out.");
    }
    if (format != null && format.asLong() > FORMAT) {
      throw new SqlibException(
          ErrorCode.UNSUPPORTED,
          "This folder has format %s, and this sqlib reads format %d. Use a newer sqlib."
              .formatted(format, FORMAT));
    }
    return library;
  }

  static String write(ObjectNode library) {
    return Yaml.write(
        Json.object().put(FIELD, FORMAT).setAll(Fingerprint.withoutEmptyFields(library)));
  }
}
