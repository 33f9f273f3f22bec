package org.sqlib.mcp;

import java.nio.file.Path;
import java.util.List;
import org.sqlib.cli.Main;
import org.sqlib.spi.kit.Prerequisites;

/** The stdio command as a process of its own, on the tests' class path. */
final class StdioLauncher {
  private StdioLauncher() {}

  static List<String> command() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "mcp",
        Prerequisites.checkout().resolve("config.yml").toString());
  }
}
