package org.sqlib.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.sqlib.bundle.Folder;
import org.sqlib.bundle.Lint;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Source;
import org.sqlib.srl.syntax.SrlFormatter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "lint",
    description = "Check queries, rules and library folders, with no server or database.",
    footer = {"%nExample:", "  sqlib lint my-library extra.rq"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LintCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "A .rq or .srl file, or a library folder; - is SPARQL or SRL on standard input.")
  List<String> paths;

  @Override
  public Integer call() {
    Lint lint = new Lint();
    for (String path : paths) {
      try {
        check(path, lint);
      } catch (SqlibException e) {
        lint.error(e.detail());
      } catch (IOException e) {
        lint.error(Inputs.describe(e));
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    lint.findings().stream()
        .distinct()
        .forEach(found -> out.println(Output.printable(found.text())));
    return lint.findings().stream().anyMatch(Lint.Finding::isError) ? Main.FAILED : 0;
  }

  private static void check(String name, Lint lint) throws IOException {
    Path path = Path.of(name);
    if (Files.isDirectory(path)) {
      lint.folder(Folder.read(path), path.resolve(Folder.LIBRARY_FILE).normalize().toString());
    } else if (name.equals(Inputs.STANDARD) || name.matches("(?is).*\\.(rq|ru|sparql|srl)")) {
      Source source = LocalImports.root(name);
      if (name.equals(Inputs.STANDARD)
          ? SrlFormatter.isSrl(source.text())
          : name.matches("(?is).*\\.srl")) {
        lint.rules(
            Analysis.of(List.of(source), new LocalImports(), new Cancellation()),
            error -> Inputs.at(name, error));
      } else {
        lint.query(Inputs.query(name, source.text()), error -> Inputs.at(name, error));
      }
    } else if (Files.exists(path)) {
      throw SqlibException.invalid(name + ": Name a .rq or .srl file, or a library folder.");
    } else {
      throw new NoSuchFileException(name);
    }
  }
}
