package org.sqlib.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.sqlib.Api;

/** A server in a JVM of its own, on loopback. */
record Peer(Process process, URI base) implements AutoCloseable {
  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(name -> name.startsWith("SQLIB_"));
    builder.environment().putAll(environment);
    return builder;
  }

  static Peer start(
      List<String> command, Map<String, String> environment, int port, String readyPath)
      throws IOException {
    ProcessBuilder builder =
        builder(command, environment).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    Peer peer = new Peer(builder.start(), URI.create("http://127.0.0.1:" + port));
    Runtime.getRuntime().addShutdownHook(new Thread(peer::close));
    await()
        .atMost(Duration.ofMinutes(5))
        .pollInterval(Duration.ofMillis(50))
        .failFast(() -> !peer.process.isAlive())
        .ignoreException(UncheckedIOException.class)
        .until(() -> new Api(peer.base).get(readyPath).status() == 200);
    return peer;
  }

  /** The bytes of heap that are in use after a full collection. */
  long liveHeap() throws IOException {
    String total = lastLine(List.of(tool("jcmd"), "" + process.pid(), "GC.class_histogram"));
    return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1));
  }

  /** How long a JVM has spent compiling. */
  static double compilerSeconds(long pid) throws IOException {
    String line = lastLine(List.of(tool("jstat"), "-J-Duser.language=en", "-compiler", "" + pid));
    return Double.parseDouble(Splitter.on(' ').omitEmptyStrings().splitToList(line).get(3));
  }

  static String lastLine(List<String> command) throws IOException {
    Process run = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(run.getInputStream().readAllBytes(), UTF_8).strip();
    if (run.onExit().join().exitValue() != 0) {
      throw new IOException(command.get(0) + " failed: " + output);
    }
    return output.substring(output.lastIndexOf('\n') + 1);
  }

  static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  @Override
  public void close() {
    stop();
  }

  void stop() {
    process.destroy();
    process.onExit().join();
  }
}
