package org.sqlib.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.PushReport;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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

  @Mixin Destination destination;

  @Override
  public Integer call() throws IOException {
    String text = Inputs.readText(file);
    Bundle bundle;
    try {
      bundle = destination.fit(Bundle.read(Json.parse(text)));
    } catch (SqlibException e) {
      throw Inputs.at(file, e);
    }

    PushReport report = Json.bind(server.post("/libraries/import", bundle), PushReport.class);
    spec.commandLine().getOut().println("imported " + report.slug());
    return 0;
  }
}
