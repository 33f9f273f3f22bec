package org.sqlib.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import org.sqlib.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write a library, with every version, to standard output as JSON.",
    footer = {"%nExample:", "  sqlib export cities --url http://localhost:3000 > cities.json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "SLUG", description = "The library.")
  String slug;

  @Mixin RemoteLibrary server;

  @Override
  public Integer call() throws IOException {
    try (OutputStream out = Output.standard()) {
      Json.MAPPER.writeValue(out, server.export(slug, true));
      out.write('\n');
    }
    return 0;
  }
}
