package org.sqlib.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.Checkout;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "pull",
    description = "Write a library to a folder, or bring the folder up to date.",
    footer = {"%nExample:", "  sqlib pull cities my-library --url http://localhost:3000"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PullCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "SLUG", description = "The library.")
  String slug;

  @Parameters(index = "1", paramLabel = "DIR", description = "The folder.")
  Path directory;

  @Mixin RemoteLibrary server;

  @Option(names = "--force", description = "Overwrite changes made in the folder.")
  boolean force;

  @Override
  public Integer call() throws IOException {
    Bundle bundle = Bundle.read(server.export(slug, false));
    if (!Files.exists(directory)) {
      Files.createDirectories(directory);
    }
    List<String> lines = new Checkout(directory, server.url, bundle.slug()).pull(bundle, force);
    PrintWriter out = spec.commandLine().getOut();
    lines.forEach(out::println);
    if (lines.isEmpty()) {
      out.println(directory + " is up to date");
    }
    return 0;
  }
}
