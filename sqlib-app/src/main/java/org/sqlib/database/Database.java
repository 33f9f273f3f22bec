package org.sqlib.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.core.statement.StatementExceptions.MessageRendering;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * A migrated PostgreSQL database behind a connection pool. While the server cannot be reached,
 * every use fails with {@link ErrorCode#UNAVAILABLE}. Thread-safe.
 */
public final class Database implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 16;
  private static final Duration MAX_WAIT_FOR_CONNECTION = Duration.ofSeconds(3);
  private static final Duration MAX_SILENCE = Duration.ofSeconds(60);

  private final Server server;
  private final HikariDataSource pool;
  private final Jdbi jdbi;

  private Database(Server server) {
    this.server = server;
    this.pool = pool(dataSource(server));
    this.jdbi = Jdbi.create(this::borrow).setHandleCallbackDecorator(Database::reportingOutages);
    // A failure is logged, and its arguments are users' text, session ids and digests of keys.
    jdbi.getConfig(StatementExceptions.class).setMessageRendering(MessageRendering.NONE);
  }

  /** Starts or joins the embedded server unless the settings name another, then migrates. */
  public static Database open(DatabaseSettings settings) {
    Server server = Server.of(settings);
    try {
      Migrations.apply(dataSource(server), "db/migration");
      return new Database(server);
    } catch (SQLException e) {
      server.close();
      throw new SqlibException(
          ErrorCode.UNAVAILABLE, "Cannot use " + settings + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  public Jdbi jdbi() {
    return jdbi;
  }

  /** A connection outside the pool, as {@code LISTEN} needs. The caller closes it. */
  public Connection openConnection() {
    try {
      return server.connect();
    } catch (SQLException e) {
      throw unavailable(e);
    }
  }

  public boolean isEmbedded() {
    return server instanceof EmbeddedServer;
  }

  @Override
  public void close() {
    pool.close();
    server.close();
  }

  private Connection borrow() {
    try {
      Connection connection = pool.getConnection();
      // A server that vanished without closing its sockets would hold the caller for ever.
      connection.setNetworkTimeout(Runnable::run, (int) MAX_SILENCE.toMillis());
      return connection;
    } catch (SQLException e) {
      if (pool.isRunning()
          && pool.getHikariPoolMXBean().getActiveConnections() == MAX_CONNECTIONS) {
        throw new SqlibException(
            ErrorCode.OVERLOADED, "Every database connection is busy. Try again shortly.", e);
      }
      throw unavailable(e);
    }
  }

  private static <R, X extends Exception> HandleCallback<R, X> reportingOutages(
      HandleCallback<R, X> callback) {
    return handle -> {
      try {
        return callback.withHandle(handle);
      } catch (JdbiException e) {
        throw isOutage(e) ? unavailable(e) : e;
      }
    };
  }

  /** SQL states of class 08 are broken connections; those from 57P0 are a server going down. */
  private static boolean isOutage(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql
          && sql.getSQLState() != null
          && (sql.getSQLState().startsWith("08") || sql.getSQLState().startsWith("57P0"))) {
        return true;
      }
    }
    return false;
  }

  private static SqlibException unavailable(Exception cause) {
    return new SqlibException(
        ErrorCode.UNAVAILABLE, "The database cannot be reached. Try again shortly.", cause);
  }

  private static HikariDataSource pool(DataSource connections) {
    HikariConfig config = new HikariConfig();
    config.setPoolName("database");
    config.setDataSource(connections);
    config.setMaximumPoolSize(MAX_CONNECTIONS);
    config.setMinimumIdle(1);
    // Writers lock a row and then read what others have committed, whatever the database's default.
    config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    config.setConnectionTimeout(MAX_WAIT_FOR_CONNECTION.toMillis());
    config.setValidationTimeout(Duration.ofSeconds(1).toMillis());
    config.setInitializationFailTimeout(-1);
    return new HikariDataSource(config);
  }

  static DataSource dataSource(Server server) {
    return new PGSimpleDataSource() {
      @Override
      public Connection getConnection() throws SQLException {
        return server.connect();
      }
    };
  }
}
