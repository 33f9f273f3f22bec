package org.sqlib.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.Bundles;
import org.sqlib.bundle.Folder;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.server.Services;
import org.sqlib.spi.SqlibException;
import org.sqlib.testing.TestReport;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "test",
    description = "Run the tests of a library folder, or with --url those of a server's library.",
    footer = {"%nExample:", "  sqlib test my-library --junit results.xml"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TestCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "DIR|SLUG", description = "The folder, or with --url the library.")
  String library;

  @ArgGroup(exclusive = false)
  @Nullable RemoteLibrary server;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write JUnit XML here; with - it takes standard output.")
  @Nullable String junit;

  @Override
  public Integer call() throws IOException {
    TestReport report =
        server == null
            ? runInMemory(Folder.read(Path.of(library)).whole())
            : Json.bind(server.post("/tests/run", Map.of("libraryId", library)), TestReport.class);
    if (report.cases().isEmpty()) {
      throw SqlibException.invalid(library + " has no tests. Add one as tests/NAME.yml.");
    }
    boolean piped = Inputs.STANDARD.equals(junit);
    print(report, piped ? spec.commandLine().getErr() : spec.commandLine().getOut());
    if (junit != null) {
      try (OutputStream out = piped ? Output.standard() : Files.newOutputStream(Path.of(junit))) {
        report.asJUnitXml().content().writeTo(out);
      }
    }
    return report.success() ? 0 : Main.FAILED;
  }

  private static TestReport runInMemory(Bundle library) {
    Bundle alone = library.withSlug("test").standingAlone();
    try (Services services = Services.inMemory()) {
      services.shared(Bundles.class).load(Caller.LOCAL, alone);
      return (TestReport)
          services.operations().stream()
              .filter(operation -> operation.name().equals("tests_run"))
              .findAny()
              .orElseThrow()
              .invoke(Call.by(Caller.LOCAL), Json.object().put("libraryId", alone.slug()));
    }
  }

  private static void print(TestReport report, PrintWriter out) {
    for (TestReport.Result result : report.cases()) {
      String status = result.status().name().toLowerCase(Locale.ROOT);
      out.println(Output.printable("%-6s %s: %s".formatted(status, result.test(), result.name())));
      detail(out, "", result.message() == null ? null : List.of(result.message()));
      detail(out, "missing ", result.missing());
      detail(out, "unexpected ", result.unexpected());
    }
    out.printf(
        "%d passed, %d failed, %d errors%n", report.passed(), report.failed(), report.errors());
  }

  private static void detail(PrintWriter out, String lead, @Nullable List<String> lines) {
    for (String line : Objects.requireNonNullElse(lines, List.<String>of())) {
      out.println(Output.printable("  " + lead + line));
    }
  }
}
