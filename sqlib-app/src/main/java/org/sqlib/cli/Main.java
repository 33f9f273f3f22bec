package org.sqlib.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit status: 0 done, 1 the input failed, 2 wrong usage. */
@Command(
    name = "sqlib",
    description = "A library of SPARQL queries, served over REST and MCP.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      ServerCommand.class,
      McpCommand.class,
      QueryCommand.class,
      RulesCommand.class,
      LintCommand.class,
      TestCommand.class,
      PushCommand.class,
      PullCommand.class,
      ExportCommand.class,
      ImportCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      SmokeCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Main {
  static final int FAILED = ExitCode.SOFTWARE;

  /** These read config.yml, whose logging section cannot be read without Logback. */
  private static final Set<String> CONFIGURED = Set.of("server", "mcp", "backup", "restore");

  private Main() {}

  public static void main(String[] arguments) {
    String command = arguments.length == 0 ? "" : arguments[0];
    if (!CONFIGURED.contains(command)) {
      silenceLogging();
      System.setOut(new Output.OfProcess());
    }
    System.exit(run(arguments));
  }

  static void silenceLogging() {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
  }

  /** The checkout or the unpacked package, which the launcher names. */
  static Path home() {
    return Path.of(System.getProperty("sqlib.home", "."));
  }

  static int run(String... arguments) {
    return new CommandLine(new Main())
        .setOut(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true))
        .setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true))
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(Main::report)
        .execute(arguments);
  }

  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    if (cause instanceof Output.Closed) {
      return ExitCode.OK;
    }
    if (cause instanceof SqlibException known) {
      command.getErr().println(Output.printable(known.detail()));
    } else if (cause instanceof IOException io) {
      command.getErr().println(Inputs.describe(io));
    } else {
      throw failure;
    }
    return FAILED;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"sqlib " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
