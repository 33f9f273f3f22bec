package org.sqlib.database;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the database is: at a JDBC URL or, without one, embedded in the data directory. A blank
 * value counts as unset.
 */
public record DatabaseSettings(
    @Nullable String url, @Nullable String user, @Nullable String password, Path dataDirectory) {

  public DatabaseSettings {
    url = unlessBlank(url);
    user = unlessBlank(user);
    password = unlessBlank(password);
  }

  private static @Nullable String unlessBlank(@Nullable String value) {
    return value == null || value.isBlank() ? null : value;
  }

  /** Leaves out the password, and those parts of the URL that may hold one. */
  @Override
  public String toString() {
    return url == null
        ? "the embedded database in " + dataDirectory
        : "the database at " + url.replaceFirst("(?s)[?;].*", "").replaceFirst("//.*@", "//");
  }
}
