package org.sqlib.cli;

import java.util.concurrent.Callable;
import org.sqlib.server.StdioCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "mcp",
    description = "Serve MCP on standard input and output, until the input ends.",
    footer = {"%nExample:", "  MCP_READ_ONLY=1 sqlib mcp"})
final class McpCommand implements Callable<Integer> {
  @Mixin ConfigurationArgument configuration = new ConfigurationArgument();

  @Override
  public Integer call() throws Exception {
    StdioCommand.run(configuration.file);
    return 0;
  }
}
