package org.sqlib.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.sqlib.backup.Backup;
import org.sqlib.database.DatabaseSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Write a consistent copy of the whole database. The server may be running.",
    footer = {"%nExample:", "  sqlib backup monday.sqlib.gz"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class BackupCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FILE", description = "A new file to write.")
  Path file;

  @Mixin ConfigurationArgument configuration = new ConfigurationArgument();

  @Override
  public Integer call() throws IOException {
    DatabaseSettings source = configuration.database();
    long rows = Backup.write(source, file);
    System.out.println("Wrote %s rows from %s to %s.".formatted(rows, source, file));
    return 0;
  }
}
