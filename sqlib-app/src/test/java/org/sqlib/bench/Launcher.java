package org.sqlib.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts sqlib as a user does, on one data directory. */
record Launcher(Path home, Path data, String key, List<String> javaOptions) {
  private static final int STARTS = 3;

  private interface Start {
    long nanos() throws IOException;
  }

  Peer server() throws IOException {
    int port = Peer.freePort();
    Map<String, String> environment = environment();
    environment.put("HTTP_PORT", "" + port);
    return Peer.start(command("server"), environment, port, "/health");
  }

  /** No server may be running. */
  void measureStarts() throws IOException {
    System.out.printf(
        "%nOn existing data: server ready in %.1f s; first answer over stdio in %.1f s%n",
        medianSeconds(this::untilReady), medianSeconds(this::untilFirstAnswer));
  }

  private long untilReady() throws IOException {
    long start = System.nanoTime();
    Peer server = server();
    long took = System.nanoTime() - start;
    server.close();
    return took;
  }

  private long untilFirstAnswer() throws IOException {
    long start = System.nanoTime();
    Process stdio = Peer.builder(command("mcp"), environment()).start();
    try (var requests = stdio.outputWriter(UTF_8)) {
      requests.write(Setup.initialize() + "\n");
      requests.flush();
      assertThat(stdio.inputReader(UTF_8).readLine()).contains("serverInfo");
      return System.nanoTime() - start;
    } finally {
      stdio.onExit().join();
    }
  }

  private static double medianSeconds(Start start) throws IOException {
    long[] nanos = new long[STARTS];
    for (int i = 0; i < STARTS; i++) {
      nanos[i] = start.nanos();
    }
    Arrays.sort(nanos);
    return nanos[STARTS / 2] / 1e9;
  }

  private List<String> command(String name) {
    return List.of(home.resolve("sqlib").toString(), name);
  }

  private Map<String, String> environment() {
    return new HashMap<>(
        Map.of(
            "JAVA_OPTS", String.join(" ", javaOptions),
            "HTTP_HOST", "127.0.0.1",
            "ADMIN_PORT", "0",
            "SQLIB_DATA_DIR", data.toString(),
            "SQLIB_EXAMPLES", "false",
            "SQLIB_AUTH_MODE", "required",
            "SQLIB_ADMIN_KEY", key,
            "SQLIB_RATE_LIMIT", "0"));
  }
}
