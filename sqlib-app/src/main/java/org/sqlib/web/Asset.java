package org.sqlib.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * A text file that the TypeScript build put on the classpath.
 *
 * @param hash changes whenever the text does
 */
record Asset(String text, String hash) {
  private static final int HASH_LENGTH = 12;

  static Asset of(String text) {
    String hash = Hashing.sha256().hashString(text, UTF_8).toString();
    return new Asset(text, hash.substring(0, HASH_LENGTH));
  }

  /** Empty when the classes were compiled without that build, as an IDE may do. */
  static Optional<Asset> load(String name) {
    try (InputStream in = Asset.class.getResourceAsStream("assets/" + name)) {
      return in == null ? Optional.empty() : Optional.of(of(new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
