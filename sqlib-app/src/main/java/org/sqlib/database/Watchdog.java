package org.sqlib.database;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/**
 * Ends the lease of a process that died without doing so, so that no server is left running. A
 * shell waits on a pipe from that process, and starts {@link #main} if the pipe closes in silence.
 */
final class Watchdog {
  private static final String SCRIPT = "trap '' HUP INT TERM; read -r dismissed || exec \"$@\"";

  private final Process shell;

  Watchdog(Path folder) throws IOException {
    shell =
        new ProcessBuilder(
                "sh",
                "-c",
                SCRIPT,
                "sqlib-watchdog",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Watchdog.class.getName(),
                folder.toString())
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  void dismiss() throws IOException {
    try (OutputStream pipe = shell.getOutputStream()) {
      pipe.write('\n');
    }
    shell.onExit().join();
  }

  public static void main(String[] arguments) throws IOException {
    new Lease(Path.of(arguments[0])).end();
  }
}
