package org.sqlib.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.LibraryRight;
import org.sqlib.execution.Places;
import org.sqlib.execution.Run;
import org.sqlib.library.Lookup;
import org.sqlib.library.Naming;
import org.sqlib.operation.Call;
import org.sqlib.operation.Download;
import org.sqlib.operation.Operation;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.Description;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.store.Version;

/** The operations that run rules, saved or not, and export a rule set. */
public final class RuleOperations {
  record RunText(
      String srl,
      @Description(SrlOperations.LIBRARY) @Nullable String libraryId,
      @Description(RunOptions.INLINE) @Nullable JsonNode dataGraphInline,
      @Nullable String dataGraphId,
      @Nullable String dataGraphVersionId,
      @Description(RunOptions.EXPLAIN) @Nullable String explain,
      @Description(RunOptions.TRACE_LIMIT) @Nullable Integer traceLimit) {}

  private final Lookup lookup;
  private final Places places;
  private final RuleLibrary library;
  private final RuleRunner runner;

  public RuleOperations(Lookup lookup, Places places, RuleLibrary library, RuleRunner runner) {
    this.lookup = lookup;
    this.places = places;
    this.library = library;
    this.runner = runner;
  }

  public List<Operation> operations() {
    return List.of(
        Operation.named("srl_run")
            .post("/srl/run")
            .describedAs("Run unsaved SRL rules on a data graph; gives what they infer, and why.")
            .returning(RunReport.class)
            .handle(RunText.class, this::runText),
        execute(PartKind.RULE),
        execute(RuleSetKind.NAMING),
        Operation.named(RuleSetKind.NAMING.tool("exportSrl"))
            .get(RuleSetKind.NAMING.path() + "/{id}/srl")
            .describedAs("Get a rule set as one SRL document; a version id pins it.")
            .returning(Download.class)
            .handle(this::export));
  }

  private Operation execute(Naming naming) {
    return Operation.named(naming.tool("execute"))
        .post(naming.path() + "/{id}/execute")
        .describedAs("Run a saved " + naming.noun() + " on a data graph; a version id pins it.")
        .returning(RunReport.class)
        .handle(
            RunOptions.class,
            (call, options) -> {
              Lookup.Target target =
                  lookup.target(call.caller(), LibraryRight.EXECUTE, naming, call.id());
              Run.Saved saved = new Run.Saved(target.entity(), target.version());
              return run(call, saved, options, stop -> library.analyse(target.version(), stop));
            });
  }

  private RunOutcome runText(Call call, RunText in) {
    RunOptions options =
        new RunOptions(
            in.dataGraphInline(),
            in.dataGraphId(),
            in.dataGraphVersionId(),
            in.explain(),
            in.traceLimit());
    return run(
        call,
        null,
        options,
        stop -> library.analyse(call.caller(), in.srl(), in.libraryId(), stop));
  }

  private RunOutcome run(
      Call call,
      Run.@Nullable Saved saved,
      RunOptions options,
      Function<Cancellation, Analysis> analyser) {
    Consumer<StreamRDF> baseGraph =
        options.baseGraph().map(graph -> places.reader(call.caller(), graph)).orElse(sink -> {});
    return runner.throughGate(
        call,
        saved,
        stop -> {
          Analysis analysis = analyser.apply(stop);
          Program program = analysis.program();
          Triple goal = options.explain() == null ? null : program.triple(options.explain());
          Inferences inferences = runner.trace(program, baseGraph, stop);
          RunReport report =
              RunReport.of(inferences, goal, options.traceLength(), analysis.issues());
          return new RunOutcome(report, inferences, program.prefixes());
        });
  }

  private Download export(Call call) {
    Version version =
        lookup.target(call.caller(), LibraryRight.READ, RuleSetKind.NAMING, call.id()).version();
    byte[] text = library.export(version).getBytes(StandardCharsets.UTF_8);
    return new Download("application/sparql-rl", out -> out.write(text));
  }
}
