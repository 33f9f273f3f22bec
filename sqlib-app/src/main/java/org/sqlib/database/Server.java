package org.sqlib.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.postgresql.Driver;

/** A PostgreSQL server that this process may connect to until it closes this. Thread-safe. */
interface Server extends AutoCloseable {
  static Server of(DatabaseSettings settings) {
    String url = settings.url();
    return url == null
        ? EmbeddedServer.join(settings.dataDirectory())
        : new ExternalServer(url, settings.user(), settings.password());
  }

  Connection connect() throws SQLException;

  @Override
  void close();

  /** Connects with timeouts that suit a service. The URL can override those for connecting. */
  static Connection connect(String url, Properties credentials) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "sqlib");
    properties.setProperty("connectTimeout", "3");
    // Unlike loginTimeout, this lets the driver go on from a silent host to the URL's next one.
    properties.setProperty("socketTimeout", "10");
    properties.setProperty("tcpKeepAlive", "true");
    properties.putAll(credentials);
    Connection connection = new Driver().connect(url, properties);
    // Once signed in, a migration or a backup may be silent for long.
    connection.setNetworkTimeout(Runnable::run, 0);
    return connection;
  }
}
