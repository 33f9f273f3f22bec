package org.sqlib.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;
import org.sqlib.operation.Download;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.engine.Evaluation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleLimits;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "rules",
    description = "Writes what SRL rules infer from data as N-Triples, with no server or database.",
    footer = "%nExample: sqlib rules ancestors.srl --data family.ttl --out inferred.nt")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RulesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE.srl", description = "The rules; - is standard input.")
  private String rules;

  @Option(
      names = "--data",
      arity = "1..*",
      paramLabel = "FILE",
      description = "The base graph, in any RDF format; - is Turtle on standard input.")
  private List<String> data = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where to write; replaced only on success.")
  private @Nullable Path out;

  @Option(
      names = "--explain",
      paramLabel = "TRIPLE",
      description = "Writes how this triple was derived, in place of the graph.")
  private @Nullable String explain;

  @Option(names = "--stats", description = "Reports each rule's counts and time on standard error.")
  private boolean stats;

  @Option(names = "--max-triples", paramLabel = "N", description = "Fails if more are inferred.")
  private long maxTriples = Long.MAX_VALUE;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fails if the run takes longer.")
  private @Nullable Long timeout;

  @Override
  public Integer call() throws IOException, InterruptedException {
    JenaStart.await();
    checkUsage();
    Cancellation cancellation = deadline();
    Analysis analysis =
        Analysis.of(List.of(LocalImports.root(rules)), new LocalImports(), cancellation);
    analysis.issues().forEach(this::report);
    if (!analysis.isValid()) {
      return Main.FAILED;
    }
    Program program = analysis.program();
    Triple goal = explain == null ? null : program.triple(explain);
    Inferences inferences =
        Evaluation.infer(
            program,
            sink -> data.forEach(name -> Inputs.readRdf(name, sink)),
            new RuleLimits(maxTriples, Runtime.getRuntime().maxMemory()),
            cancellation,
            goal == null ? Evaluation.Detail.TRIPLES : Evaluation.Detail.DERIVATIONS);
    if (stats) {
      RulesReport.statistics(inferences, spec.commandLine().getErr());
    }
    if (goal == null) {
      write(inferences::writeNTriples);
    } else {
      String proof = RulesReport.proof(goal, inferences, program);
      write(stream -> stream.write(proof.getBytes(StandardCharsets.UTF_8)));
    }
    return ExitCode.OK;
  }

  private void checkUsage() throws IOException {
    List<String> inputs = Stream.concat(Stream.of(rules), data.stream()).toList();
    if (Collections.frequency(inputs, Inputs.STANDARD) > 1) {
      throw new ParameterException(spec.commandLine(), "Only one input can be standard input.");
    }
    if (maxTriples < 0 || (timeout != null && timeout < 1)) {
      throw new ParameterException(
          spec.commandLine(), "--max-triples and --timeout take a positive number.");
    }
    if (out != null && !Files.isDirectory(out.toAbsolutePath().resolveSibling("."))) {
      throw SqlibException.invalid(out + ": its folder does not exist.");
    }
    for (String input : inputs) {
      if (out != null
          && Files.exists(out)
          && !input.equals(Inputs.STANDARD)
          && Files.isSameFile(out, Path.of(input))) {
        throw new ParameterException(
            spec.commandLine(),
            "--out would overwrite the input " + input + ". Name another file.");
      }
    }
  }

  private Cancellation deadline() {
    Cancellation cancellation = new Cancellation();
    if (timeout != null) {
      SqlibException late =
          new SqlibException(
              ErrorCode.DEADLINE_EXCEEDED, "The rules did not finish in " + timeout + " s.");
      CompletableFuture.delayedExecutor(timeout, TimeUnit.SECONDS)
          .execute(() -> cancellation.cancel(late));
    }
    return cancellation;
  }

  private void report(Issue issue) {
    String file = Objects.requireNonNullElse(issue.document(), rules);
    String severity = issue.severity() == Issue.Severity.WARNING ? "warning: " : "";
    SqlibException placed =
        SqlibException.syntax(severity + issue.message(), issue.line(), issue.column());
    spec.commandLine().getErr().println(Inputs.at(file, placed).detail());
  }

  /** A file is written beside its place and then moved there, so it is never seen in part. */
  private void write(Download.Content content) throws IOException {
    if (out == null || (Files.exists(out) && !Files.isRegularFile(out))) {
      try (OutputStream stream = out == null ? Output.standard() : Files.newOutputStream(out)) {
        content.writeTo(stream);
      }
      return;
    }
    Path target = Files.exists(out) ? out.toRealPath() : out;
    Path partial =
        target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
    try {
      try (OutputStream stream = Files.newOutputStream(partial)) {
        if (Files.exists(target)
            && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
        }
        content.writeTo(stream);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
