package org.sqlib.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.PushReport;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = "Create a library from an export.",
    footer = {"%nExample:", "  sqlib import cities.json --url http://localhost:3000 --slug copy"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ImportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The export; - is standard input.")
  String file;

  @Mixin RemoteLibrary server;

  @Option(names = "--slug", paramLabel = "S", description = "The new library's slug.")
  @Nullable String slug;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "Bind every query to this backend of the server.")
  @Nullable String backend;

  @Override
  public Integer call() throws IOException {
    String text = Inputs.readText(file);
    Bundle bundle;
    try {
      bundle = Json.bind(Json.parse(text), Bundle.class);
    } catch (SqlibException e) {
      throw Inputs.at(file, e);
    }
    bundle = slug == null ? bundle : bundle.withSlug(slug);
    bundle = backend == null ? bundle : bundle.boundTo(backend);
    PushReport report = Json.bind(server.post("/libraries/import", bundle), PushReport.class);
    spec.commandLine().getOut().println("imported " + report.slug());
    return 0;
  }
}
