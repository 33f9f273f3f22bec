package org.sqlib.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.sqlib.database.DatabaseUser.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.database.Cluster.Postmaster;
import org.sqlib.spi.SqlibException;

class EmbeddedServerTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static Path data;
  private static Cluster cluster;

  @BeforeAll
  static void createInTwoProcessesAtOnce(@TempDir Path folder) throws IOException {
    data = TestDatabases.dataDirectory(folder.resolve("it's my data"));
    cluster = new Cluster(data.resolve("postgres"));
    try (DatabaseUser first = new DatabaseUser(data);
        DatabaseUser second = new DatabaseUser(data)) {
      assertThat(first.ask("CREATE SCHEMA test CREATE TABLE notes (text text)")).isEqualTo("done");
      assertThat(second.ask("SELECT count(*) FROM test.notes")).isEqualTo("0");
    }
  }

  @Test
  void isDurablePrivateAndOnLoopback() throws Exception {
    try (Server server = EmbeddedServer.join(data)) {
      assertThat(run(server, "SHOW fsync")).isEqualTo("on");
      assertThat(run(server, "SHOW synchronous_commit")).isEqualTo("on");
      assertThat(run(server, "SHOW listen_addresses")).isEqualTo("127.0.0.1");
      assertThat(run(server, "SHOW unix_socket_directories")).isEmpty();
      assertThat(run(server, "SELECT upper('é')")).isEqualTo("É");
      assertThatThrownBy(() -> DriverManager.getConnection(cluster.url("postgres"), "sqlib", "no"))
          .hasMessageContaining("password authentication failed");
      assertThat(Files.getPosixFilePermissions(data.resolve("postgres")))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  void stopsOnlyWithItsLastUser() throws Exception {
    Server first;
    Postmaster postmaster;
    try (DatabaseUser starter = new DatabaseUser(data)) {
      starter.ask("SELECT 1");
      postmaster = postmaster();
      first = EmbeddedServer.join(data);
    }
    Server second = EmbeddedServer.join(data);
    first.close();
    first.close();
    assertThat(postmaster.isAlive()).isTrue();
    second.close();
    assertThat(postmaster.isAlive()).isFalse();
  }

  @Test
  void stopsWhenItsLastUserIsKilled() throws Exception {
    try (DatabaseUser user = new DatabaseUser(data)) {
      user.ask("SELECT 1");
      Postmaster postmaster = postmaster();
      user.kill();
      await().atMost(PATIENCE).until(() -> !postmaster.isAlive());
    }
  }

  @Test
  void keepsWhatWasCommittedWhenEverythingIsKilled() throws Exception {
    try (DatabaseUser user = new DatabaseUser(data)) {
      user.ask("INSERT INTO test.notes VALUES ('kept')");
      user.handle().children().forEach(ProcessHandle::destroyForcibly);
      user.kill();
      killServer();
    }
    // After a reboot the server's old number may be another program's: here, this one's.
    Path pidFile = data.resolve("postgres/cluster/postmaster.pid");
    Files.writeString(
        pidFile,
        Files.readString(pidFile).replaceFirst("\\d+", "" + ProcessHandle.current().pid()));
    try (Server server = EmbeddedServer.join(data)) {
      assertThat(run(server, "DELETE FROM test.notes RETURNING text")).isEqualTo("kept");
    }
  }

  @Test
  void startsAgainWhenKilledUnderItsUser() throws Exception {
    try (Database database = Database.open(new DatabaseSettings(null, null, null, data))) {
      assertThat(database.isEmbedded()).isTrue();
      assertThat(DatabaseTest.column(database.jdbi(), "SELECT 1")).containsExactly("1");
      killServer();
      await()
          .atMost(PATIENCE)
          .ignoreExceptionsInstanceOf(SqlibException.class)
          .until(() -> DatabaseTest.column(database.jdbi(), "SELECT 1").equals(List.of("1")));
    }
  }

  /** User 1 has a name on every Unix; the other has none, like the owner of a mounted volume. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"1, rwx------, true", "54321, rwxr-xr-x, false"})
  void rootCanUseAnotherUsersFolder(int owner, String mode, boolean runsAsOwner, @TempDir Path home)
      throws Exception {
    assumeTrue(Files.getAttribute(home, "unix:uid").equals(0), "only root can give a folder away");
    Files.setAttribute(home, "unix:uid", owner);
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString(mode));

    try (Server server = EmbeddedServer.join(home.resolve("data"))) {
      assertThat(run(server, "SELECT 1")).isEqualTo("1");
      Object cluster = Files.getAttribute(home.resolve("data/postgres/cluster"), "unix:uid");
      assertThat(cluster.equals(owner)).isEqualTo(runsAsOwner);
    }
  }

  @Test
  void refusesAFolderItCannotUse(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> EmbeddedServer.join(file))
        .isInstanceOf(SqlibException.class)
        .hasMessageContaining(file.toString());
    assertThatThrownBy(() -> EmbeddedServer.join(folder.resolve("$HOME")))
        .hasMessageContaining("SQLIB_DATA_DIR");
  }

  @ParameterizedTest
  @CsvSource({"Linux,amd64", "Linux,aarch64", "Mac OS X,aarch64"})
  void carriesProgramsFor(String system, String processor) {
    assertThat(getClass().getResource("/" + PostgresPrograms.archiveName(system, processor)))
        .isNotNull();
  }

  private static Postmaster postmaster() throws IOException {
    return cluster.postmaster().orElseThrow();
  }

  private static void killServer() throws IOException {
    Postmaster postmaster = postmaster();
    ProcessHandle process = ProcessHandle.of(postmaster.pid()).orElseThrow();
    List<ProcessHandle> workers = process.children().toList();
    process.destroyForcibly();
    workers.forEach(ProcessHandle::destroyForcibly);
    await().atMost(PATIENCE).until(() -> !postmaster.isAlive());
  }
}
