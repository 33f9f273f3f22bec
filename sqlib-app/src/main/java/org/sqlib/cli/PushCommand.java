package org.sqlib.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.Checkout;
import org.sqlib.bundle.Folder;
import org.sqlib.bundle.PushReport;
import org.sqlib.bundle.PushRequest;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "push",
    description = "Make a library match a folder, in one transaction.",
    footer = {"%nExample:", "  sqlib push my-library --url http://localhost:3000 --dry-run"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PushCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The folder.")
  Path directory;

  @Mixin RemoteLibrary server;

  @Mixin Destination destination;

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description = "grlc or sparql-examples. Files that cannot be imported are skipped.")
  @Nullable String from;

  @Option(names = "--dry-run", description = "Show the difference and change nothing.")
  boolean dryRun;

  @Option(names = "--prune", description = "Delete what the folder lacks.")
  boolean prune;

  @Option(names = "--force", description = "Overwrite changes made on the server.")
  boolean force;

  @Override
  public Integer call() throws IOException {
    Folder folder = read();
    folder.notes().forEach(note -> spec.commandLine().getErr().println(Output.printable(note)));
    // Pruning would delete the query of a file that could not be read.
    Bundle read = from == null || prune ? folder.whole() : folder.bundle();
    if (read.items().isEmpty() && folder.problems().isEmpty() && !Folder.isLibrary(directory)) {
      throw SqlibException.invalid(directory + ": holds no library.yml and nothing to push.");
    }
    Bundle bundle = destination.fit(read);
    Checkout checkout = new Checkout(directory, server.url, bundle.slug());
    Map<String, String> base = from == null ? checkout.base().orElse(null) : null;
    PushRequest request = new PushRequest(bundle, base, dryRun, prune, force, from != null);
    PushReport report = Json.bind(server.post("/libraries/push", request), PushReport.class);
    if (from == null && !dryRun && Files.isWritable(directory)) {
      checkout.pushed(read, report);
    }
    return print(folder, report);
  }

  private Folder read() throws IOException {
    if (from == null) {
      return Folder.read(directory);
    }
    return switch (from) {
      case "grlc" -> Folder.readGrlc(directory);
      case "sparql-examples" -> Folder.readSparqlExamples(directory);
      default ->
          throw new ParameterException(spec.commandLine(), "--from is grlc or sparql-examples.");
    };
  }

  private int print(Folder folder, PushReport report) {
    PrintWriter out = spec.commandLine().getOut();
    for (PushReport.Change change : report.changes()) {
      out.println(Output.printable(change.action() + " " + change.entity()));
      if (change.difference() != null) {
        out.println(Output.printable(change.difference().indent(2).stripTrailing()));
      }
    }
    List<String> skipped = new ArrayList<>(folder.problems());
    skipped.addAll(report.skipped());
    skipped.forEach(why -> spec.commandLine().getErr().println(Output.printable("skipped " + why)));
    out.printf(
        "%s: %d changed, %d unchanged%s%s%n",
        report.slug(),
        report.changed(),
        report.unchanged(),
        skipped.isEmpty() ? "" : ", " + skipped.size() + " skipped",
        dryRun ? " (dry run: nothing was saved)" : "");
    return skipped.isEmpty() ? 0 : Main.FAILED;
  }
}
