package org.sqlib.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Another process that uses an embedded server: it answers each line of SQL with a line. */
final class DatabaseUser implements AutoCloseable {
  private final Process process;

  DatabaseUser(Path dataDirectory) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DatabaseUser.class.getName(),
                dataDirectory.toString())
            .redirectError(Redirect.INHERIT)
            .start();
  }

  String ask(String sql) throws IOException {
    process.outputWriter(UTF_8).append(sql).append('\n').flush();
    return process.inputReader(UTF_8).readLine();
  }

  /** As {@code kill -9} does. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Server server = EmbeddedServer.join(Path.of(arguments[0]))) {
      for (String sql = lines.readLine(); sql != null; sql = lines.readLine()) {
        System.out.println(run(server, sql));
      }
    }
  }

  static String run(Server server, String sql) throws SQLException {
    try (Connection connection = server.connect();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return "done";
      }
      ResultSet rows = statement.getResultSet();
      return rows.next() ? rows.getString(1) : "nothing";
    }
  }
}
