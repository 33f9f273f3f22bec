package org.sqlib.server;

import com.codahale.metrics.MetricRegistry;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.sqlib.mcp.McpDoor;
import org.sqlib.spi.SqlibException;

/** MCP on standard input and output, with no listener. */
public final class StdioCommand {
  private StdioCommand() {}

  /** Returns when standard input ends. */
  public static void run(Path configurationFile) {
    SqlibConfiguration configuration = ConfigurationFile.read(configurationFile, System.getenv());
    if (!configuration.features().mcp) {
      throw SqlibException.invalid(
          "MCP is switched off. Set features.mcp to true in " + configurationFile + ".");
    }

    // Whatever a log appender, a library or a plugin prints must not reach the client.
    PrintStream protocolOutput = System.out;
    System.setOut(System.err);

    MetricRegistry metrics = new MetricRegistry();
    configuration.getLoggingFactory().configure(metrics, "sqlib");
    try (Services services = Services.start(configuration, metrics)) {
      Runtime.getRuntime().addShutdownHook(new Thread(services::close));
      long maxMessageBytes = configuration.limits().requestSize.toBytes();
      services.shared(McpDoor.class).serve(System.in, protocolOutput, maxMessageBytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      configuration.getLoggingFactory().stop();
    }
  }
}
