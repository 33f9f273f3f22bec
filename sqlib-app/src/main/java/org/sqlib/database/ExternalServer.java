package org.sqlib.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.sqlib.spi.SqlibException;

/** A server that somebody else runs. */
final class ExternalServer implements Server {
  // The driver repeats a URL that it cannot read, password and all, so the shape is checked first.
  private static final Pattern URL = Pattern.compile("jdbc:postgresql://[^/@?]+/[^/?]*(\\?.*)?");

  private final String url;
  private final Properties credentials = new Properties();

  ExternalServer(String url, @Nullable String user, @Nullable String password) {
    if (!URL.matcher(url).matches() || Driver.parseURL(url, null) == null) {
      throw SqlibException.invalid(
          "The database URL must look like jdbc:postgresql://HOST:5432/NAME. Give the user and"
              + " password in SQLIB_DATABASE_USER and SQLIB_DATABASE_PASSWORD.");
    }
    this.url = url;
    if (user != null) {
      credentials.setProperty("user", user);
    }
    if (password != null) {
      credentials.setProperty("password", password);
    }
  }

  @Override
  public Connection connect() throws SQLException {
    return Server.connect(url, credentials);
  }

  @Override
  public void close() {}
}
