package org.sqlib.cli;

import java.nio.file.Path;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.server.ConfigurationFile;
import picocli.CommandLine.Parameters;

/** The optional {@code config.yml} of the commands that open the database. */
final class ConfigurationArgument {
  @Parameters(
      arity = "0..1",
      paramLabel = "config.yml",
      description = "The settings. Default: the config.yml that came with sqlib.")
  Path file = Main.home().resolve("config.yml");

  DatabaseSettings database() {
    return ConfigurationFile.read(file, System.getenv()).database();
  }
}
