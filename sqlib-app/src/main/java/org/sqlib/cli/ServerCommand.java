package org.sqlib.cli;

import java.util.concurrent.Callable;
import org.sqlib.server.SqlibApplication;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "server",
    description = "Serve REST and MCP on one port.",
    footer = {"%nExample:", "  HTTP_PORT=8080 sqlib server"})
final class ServerCommand implements Callable<Integer> {
  @Mixin ConfigurationArgument configuration = new ConfigurationArgument();

  @Override
  public Integer call() throws Exception {
    SqlibApplication.serve(configuration.file);
    return 0;
  }
}
