package org.sqlib.spi.kit.servers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlib.spi.kit.Prerequisites;

/**
 * The server at {@code SQLIB_TEST_OXIGRAPH_URL}, whose data the tests delete. Without one, the
 * Oxigraph engine behind a thin adapter, run by the Python that {@code SQLIB_TEST_PYTHON} names.
 */
public final class Oxigraph implements AutoCloseable {
  private final String url;
  private final ServerProcess process;

  public Oxigraph(Path folder) throws IOException {
    String given = System.getenv("SQLIB_TEST_OXIGRAPH_URL");
    if (given != null) {
      url = given;
      process = null;
      return;
    }
    String named = System.getenv("SQLIB_TEST_PYTHON");
    String python = named != null ? named : Prerequisites.program("python3").toString();
    Process probe = new ProcessBuilder(python, "-c", "import pyoxigraph").start();
    Prerequisites.require(
        probe.onExit().join().exitValue() == 0,
        "SQLIB_TEST_PYTHON does not name a Python that has pyoxigraph");
    Path adapter = folder.resolve("oxigraph_adapter.py");
    try (InputStream in = Oxigraph.class.getResourceAsStream("oxigraph_adapter.py")) {
      Files.copy(in, adapter);
    }
    int port = ServerProcess.freePort();
    url = "http://127.0.0.1:" + port;
    ProcessBuilder command = new ProcessBuilder(python, adapter.toString(), String.valueOf(port));
    process = new ServerProcess(command, folder.resolve("output.log"), "Listening");
  }

  public String url() {
    return url;
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
