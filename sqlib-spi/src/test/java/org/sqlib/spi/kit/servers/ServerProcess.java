package org.sqlib.spi.kit.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A server that a test started, and ends. */
public final class ServerProcess implements AutoCloseable {
  private final Process process;
  private final Path log;

  /** Starts the command, and waits until its output holds {@code ready}. */
  public ServerProcess(ProcessBuilder command, Path log, String ready) throws IOException {
    this.log = log;
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    await().atMost(Duration.ofMinutes(3)).until(() -> !process.isAlive() || log().contains(ready));
    assertThat(process.isAlive()).as(log()).isTrue();
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  /** Asks the server to stop, for one that has something of its own to stop first. */
  public void stopGently() {
    process.destroy();
    process.onExit().join();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
