package org.sqlib.spi.kit.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlib.spi.kit.Prerequisites;

/** A new Virtuoso database whose endpoint takes updates. */
public final class Virtuoso implements AutoCloseable {
  public static final int ROW_CAP = 20_000;

  private final int httpPort = ServerProcess.freePort();
  private final ServerProcess process;

  public Virtuoso(Path folder) throws IOException {
    Path server = Prerequisites.program("virtuoso-t");
    int sqlPort = ServerProcess.freePort();
    Files.writeString(
        folder.resolve("virtuoso.ini"),
        """
        [Parameters]
        ServerPort = 127.0.0.1:%d
        DisableUnixSocket = 1
        NumberOfBuffers = 5000
        ThreadsPerQuery = 1
        [HTTPServer]
        ServerPort = 127.0.0.1:%d
        MaxClientConnections = 40
        MaxKeepAlives = 40
        [SPARQL]
        ResultSetMaxRows = %d
        MaxQueryExecutionTime = 10
        """
            .formatted(sqlPort, httpPort, ROW_CAP));
    ProcessBuilder command =
        new ProcessBuilder(server.toString(), "+foreground").directory(folder.toFile());
    process = new ServerProcess(command, folder.resolve("output.log"), "Server online at");
    // Debian renames the SQL client.
    Path renamed = server.resolveSibling("isql-vt");
    Path client = Files.exists(renamed) ? renamed : server.resolveSibling("isql");
    String grant =
        "exec=GRANT SPARQL_UPDATE TO \"SPARQL\"; DB.DBA.RDF_DEFAULT_USER_PERMS_SET('nobody', 7);";
    Process granting =
        new ProcessBuilder(client.toString(), "127.0.0.1:" + sqlPort, "dba", "dba", grant)
            .redirectErrorStream(true)
            .start();
    assertThat(new String(granting.getInputStream().readAllBytes(), UTF_8))
        .contains("Done.")
        .doesNotContain("Error");
  }

  public String endpoint() {
    return "http://127.0.0.1:" + httpPort + "/sparql";
  }

  @Override
  public void close() {
    process.close();
  }
}
