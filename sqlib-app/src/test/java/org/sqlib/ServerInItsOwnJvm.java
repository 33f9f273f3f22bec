package org.sqlib;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.sqlib.server.SqlibApplication;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.spi.kit.servers.ServerProcess;

/** The server on its embedded database, for tests that choose its heap or its class path. */
public final class ServerInItsOwnJvm implements AutoCloseable {
  private final int port = ServerProcess.freePort();
  private final ServerProcess process;

  /** {@code settings} is YAML for sections of the configuration other than the listeners'. */
  public ServerInItsOwnJvm(
      Path home, String settings, Predicate<Path> leftOut, String... jvmOptions)
      throws IOException {
    String configuration =
        """
        server:
          applicationConnectors: [{type: http, bindHost: 127.0.0.1, port: %d}]
          adminConnectors: [{type: http, bindHost: 127.0.0.1, port: 0}]
          gzip: {enabled: false}
        logging: {level: WARN}
        examples: false
        %s
        """;
    Path file =
        Files.writeString(home.resolve("config.yml"), configuration.formatted(port, settings));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(jvmOptions));
    command.add("-Dsqlib.home=" + Prerequisites.checkout());
    command.add("-cp");
    command.add(
        classPath().stream()
            .filter(leftOut.negate())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator)));
    command.addAll(List.of(ServerInItsOwnJvm.class.getName(), file.toString()));
    process =
        new ServerProcess(
            new ProcessBuilder(command), home.resolve("output.log"), "sqlib is ready");
  }

  public static void main(String[] arguments) throws Exception {
    SqlibApplication.serve(Path.of(arguments[0]));
  }

  public static List<Path> classPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath())
        .toList();
  }

  public Api api() {
    return new Api(URI.create("http://127.0.0.1:" + port));
  }

  @Override
  public void close() {
    process.stopGently();
  }
}
