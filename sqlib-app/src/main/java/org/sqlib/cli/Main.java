package org.sqlib.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.sqlib.spi.SqlibException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit status: 0 done, 1 the input failed, 2 wrong usage. */
@Command(
    name = "sqlib",
    description = "A library of SPARQL queries, served over REST and MCP.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int FAILED = ExitCode.SOFTWARE;

  static final List<Class<?>> COMMANDS =
      List.of(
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
          CommandLine.HelpCommand.class);

  /** These read config.yml, whose logging section cannot be read without Logback. */
  private static final Set<String> CONFIGURED = Set.of("server", "mcp", "backup", "restore");

  private Main() {}

  public static void main(String[] arguments) {
    // Jena's UCASE and LCASE follow the host's language, as do the digits of a formatted number.
    Locale.setDefault(Locale.ROOT);
    String command = arguments.length == 0 ? "" : arguments[0];
    if (!CONFIGURED.contains(command)) {
      silenceLogging();
      System.setOut(new Output.OfProcess());
    }
    if (command.equals("rules")) {
      JenaStart.begin();
    }
    // Otherwise picocli opens every jar in search of Groovy.
    System.setProperty("picocli.disable.closures", "true");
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
    CommandLine line = new CommandLine(new Main());
    for (Class<?> command : commandsFor(arguments)) {
      line.addSubcommand(command);
    }
    return line.setOut(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true))
        .setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true))
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(new Failures())
        .execute(arguments);
  }

  /** Picocli is slow to read a command's options, so it gets only the one that is to run. */
  private static List<Class<?>> commandsFor(String[] arguments) {
    if (arguments.length > 0 && !arguments[0].equals("help")) {
      for (Class<?> command : COMMANDS) {
        if (command.getAnnotation(Command.class).name().equals(arguments[0])) {
          return List.of(command);
        }
      }
    }
    return COMMANDS;
  }

  /** A lambda that names picocli's types would keep them out of the launcher's class archive. */
  private static final class Failures implements IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed)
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
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"sqlib " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
