package org.sqlib.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.sqlib.backup.Restore;
import org.sqlib.database.DatabaseSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Load a backup into an empty database, embedded or external.",
    footer = {"%nExample:", "  SQLIB_DATA_DIR=/var/lib/sqlib-new sqlib restore monday.sqlib.gz"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RestoreCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FILE", description = "What sqlib backup wrote.")
  Path file;

  @Mixin ConfigurationArgument configuration = new ConfigurationArgument();

  @Override
  public Integer call() throws IOException {
    DatabaseSettings target = configuration.database();
    Restore.Outcome outcome = Restore.load(file, target);
    for (String table : outcome.leftOut()) {
      System.err.println(
          Output.printable("Left out the table " + table + ", which is not sqlib's."));
    }
    System.out.println(
        Output.printable(
            "Restored %s rows, as of %s, into %s."
                .formatted(outcome.rows(), outcome.createdAt(), target)));
    return 0;
  }
}
