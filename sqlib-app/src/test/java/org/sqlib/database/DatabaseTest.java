package org.sqlib.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.StatementException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

class DatabaseTest {
  @Test
  void migratesOnceWhenSeveralStartTogether() throws Exception {
    DataSource source = dataSource(TestDatabases.create());
    Callable<Void> start =
        () -> {
          Migrations.apply(source, "db/first");
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(3);
    for (Future<Void> started : threads.invokeAll(Collections.nCopies(3, start))) {
      started.get();
    }
    threads.shutdown();
    assertThat(column(Jdbi.create(source), "SELECT text FROM notes")).containsExactly("first");
  }

  @Test
  void refusesADatabaseNewerThanTheProgram() {
    DatabaseSettings settings = TestDatabases.create();
    try (Database database = Database.open(settings)) {
      database
          .jdbi()
          .useHandle(
              handle ->
                  handle.execute(
                      """
                      INSERT INTO flyway_schema_history VALUES
                      (9999, '9999', 'later', 'SQL', 'V9999__later.sql', 1, 'x', now(), 1, true)
                      """));
    }
    assertThatThrownBy(() -> Database.open(settings)).hasMessageContaining("newer sqlib");
  }

  @Test
  void aLostConnectionIsUnavailableAndThePoolRecovers() {
    try (Database database = Database.open(TestDatabases.create())) {
      Jdbi jdbi = database.jdbi();
      assertThat(database.isEmbedded()).isFalse();
      assertThatThrownBy(
              () ->
                  jdbi.useTransaction(
                      handle -> handle.execute("SELECT pg_terminate_backend(pg_backend_pid())")))
          .isInstanceOfSatisfying(
              SqlibException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAVAILABLE));
      assertThat(column(jdbi, "SELECT 'back'")).containsExactly("back");
      assertThatThrownBy(() -> column(jdbi, "SELECT 1/0")).isInstanceOf(StatementException.class);
    }
  }

  @Test
  void anUnreachableServerIsNamedWithoutItsPassword() throws Exception {
    try (ServerSocket hangsUp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "jdbc:postgresql://127.0.0.1:" + hangsUp.getLocalPort() + "/sqlib";
      SqlibException failure = failureToOpen(url + "?password=hunter2&loginTimeout=0.2");
      assertThat(failure.code()).isEqualTo(ErrorCode.UNAVAILABLE);
      assertThat(failure).hasMessageContaining(url).hasMessageNotContaining("hunter2");
    }
  }

  @Test
  @Tag("slow")
  void aSilentHostIsPassedOverForTheNextInTheUrl() throws Exception {
    DatabaseSettings real = TestDatabases.create();
    try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      String url = real.url().replace("//", "//127.0.0.1:" + silent.getLocalPort() + ",");
      try (Connection connection =
          new ExternalServer(url, real.user(), real.password()).connect()) {
        assertThat(connection.isValid(10)).isTrue();
        assertThat(connection.getNetworkTimeout()).isZero();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://me:hunter2@localhost/sqlib",
        "jdbc:postgresql://me:hunter2@localhost/sqlib",
        "jdbc:postgresql://localhost?password=hunter2"
      })
  void aMalformedUrlIsRefusedWithoutItsPassword(String url) {
    assertThat(failureToOpen(url))
        .hasMessageContaining("must look like")
        .hasMessageNotContaining("hunter2");
    assertThat(new DatabaseSettings(url, "me", "hunter2", Path.of(".")).toString())
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ENCODING 'LATIN1' LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0 | SELECT 1 | encoding is LATIN1
          OWNER DEFAULT | SELECT 1 | may not create tables in the schema public
          OWNER DEFAULT | DROP SCHEMA public | has no schema
          OWNER %s | CREATE TABLE orders () | another program's tables
          """)
  void anUnsuitableDatabaseIsRefusedWithTheRemedy(String options, String setUp, String reason) {
    DatabaseSettings settings = forOrdinaryUser(options, setUp);

    assertThatThrownBy(() -> Database.open(settings))
        .isInstanceOf(SqlibException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void anOwnerNeedsNoMoreRightsAndStricterIsolationIsSetAside() {
    DatabaseSettings settings =
        forOrdinaryUser(
            "OWNER %s", "ALTER ROLE %s SET default_transaction_isolation = serializable");
    try (Database database = Database.open(settings)) {
      assertThat(column(database.jdbi(), "SHOW transaction_isolation"))
          .containsExactly("read committed");
    }
  }

  @Test
  void aFailureDoesNotRepeatItsArguments() {
    try (Database database = Database.open(TestDatabases.create())) {
      assertThatThrownBy(
              () -> database.jdbi().useHandle(handle -> handle.execute("SELECT ?, 1/0", "hunter2")))
          .hasMessageContaining("division by zero")
          .hasMessageNotContaining("hunter2");
    }
  }

  /** {@code %s} stands for the name of both the new database and its user. */
  private static DatabaseSettings forOrdinaryUser(String options, String setUp) {
    DatabaseSettings admin = TestDatabases.create();
    String name = "ordinary_" + UUID.randomUUID().toString().replace("-", "");
    String url = admin.url().replaceFirst("test_\\d+", name);
    try (Handle handle = Jdbi.open(admin.url(), admin.user(), admin.password())) {
      handle.execute("CREATE ROLE " + name + " LOGIN PASSWORD 'plain'");
      handle.execute("CREATE DATABASE " + name + " " + options.replace("%s", name));
    }
    try (Handle handle = Jdbi.open(url, admin.user(), admin.password())) {
      handle.execute(setUp.replace("%s", name));
    }
    return new DatabaseSettings(url, name, "plain", Path.of("unused"));
  }

  @Test
  void blankMeansUnset() {
    assertThat(new DatabaseSettings(" ", "", "", Path.of(".")))
        .isEqualTo(new DatabaseSettings(null, null, null, Path.of(".")));
  }

  private static SqlibException failureToOpen(String url) {
    return catchThrowableOfType(
        SqlibException.class,
        () -> Database.open(new DatabaseSettings(url, "me", "hunter2", Path.of("unused"))));
  }

  private static DataSource dataSource(DatabaseSettings settings) {
    return Database.dataSource(
        new ExternalServer(settings.url(), settings.user(), settings.password()));
  }

  static List<String> column(Jdbi jdbi, String sql) {
    return jdbi.withHandle(handle -> handle.createQuery(sql).mapTo(String.class).list());
  }
}
