package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.operations.Replica.patiently;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.TestServer;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.spi.kit.servers.ServerProcess;

/** PgBouncer between sqlib and its database. */
class PoolerTest {
  private static final String SETTINGS =
      """
      [databases]
      pooled = host=%s port=%s dbname=%s user=%s password=%s
      [pgbouncer]
      listen_addr = 127.0.0.1
      listen_port = %s
      unix_socket_dir =
      auth_type = any
      ignore_startup_parameters = extra_float_digits
      pool_mode = %s
      default_pool_size = 50
      %s
      """;

  @TempDir Path folder;
  private Process pooler;

  @Test
  void inSessionModeAChangeReachesTheOtherReplica() throws IOException {
    try (TestServer first = Databases.serverOn(pooled("session")).start();
        TestServer second = first.replica()) {
      String library = "/libraries/" + first.api().library("Before");
      second.api().get(library).expect(200);

      first.api().put(library, Map.of("name", "After")).expect(200);

      patiently().until(() -> second.api().get(library).text().contains("After"));
    }
  }

  @Test
  void transactionModeWouldLoseChangesAndIsRefused() throws IOException {
    TestServer.Builder server = Databases.serverOn(pooled("transaction"));

    assertThatThrownBy(() -> server.start().close()).hasMessageContaining("session mode");
  }

  private DatabaseSettings pooled(String mode) throws IOException {
    Path program = Prerequisites.program("pgbouncer");
    DatabaseSettings direct = TestDatabases.create();
    URI address = URI.create(direct.url().substring("jdbc:".length()));
    int port = ServerProcess.freePort();
    Path settings = folder.resolve("pgbouncer.ini");
    Files.writeString(
        settings,
        SETTINGS.formatted(
            address.getHost(),
            address.getPort(),
            address.getPath().substring(1),
            direct.user(),
            direct.password(),
            port,
            mode,
            // It will not run as root.
            System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    Path log = folder.resolve("log");
    pooler =
        new ProcessBuilder(program.toString(), settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    patiently().until(() -> !pooler.isAlive() || Files.readString(log).contains("process up"));
    assertThat(pooler.isAlive()).as(Files.readString(log)).isTrue();
    return new DatabaseSettings(
        "jdbc:postgresql://127.0.0.1:" + port + "/pooled?prepareThreshold=0",
        direct.user(),
        direct.password(),
        Path.of("unused"));
  }

  @AfterEach
  void stopThePooler() {
    if (pooler != null) {
      pooler.destroyForcibly().onExit().join();
    }
  }
}
