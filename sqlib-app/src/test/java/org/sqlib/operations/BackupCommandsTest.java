package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.TestServer;
import org.sqlib.cli.Main;
import org.sqlib.spi.kit.Prerequisites;

/** The commands as processes, since only a process sets up its own logging. */
class BackupCommandsTest {
  @TempDir Path folder;

  @Test
  void aRunningServersLibraryArrivesInAnotherDataDirectory() throws Exception {
    String library;
    try (TestServer server = TestServer.builder().embeddedIn(folder.resolve("from")).start()) {
      library = server.api().library("Kept");
      assertThat(run("backup", "from")).contains("Wrote");
    }

    assertThat(run("restore", "to")).contains("Restored");

    try (TestServer server = TestServer.builder().embeddedIn(folder.resolve("to")).start()) {
      assertThat(server.api().get("/libraries/" + library).expect(200).text()).contains("Kept");
    }
  }

  private String run(String command, String dataDirectory)
      throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            "-Dsqlib.home=" + Prerequisites.checkout(),
            Main.class.getName(),
            command,
            folder.resolve("copy.sqlib.gz").toString());
    builder.environment().put("SQLIB_DATA_DIR", folder.resolve(dataDirectory).toString());
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
