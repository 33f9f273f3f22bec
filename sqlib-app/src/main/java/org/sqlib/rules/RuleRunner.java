package org.sqlib.rules;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.jspecify.annotations.Nullable;
import org.sqlib.backend.Inference;
import org.sqlib.execution.Gate;
import org.sqlib.execution.Run;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.engine.Evaluation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleLimits;
import org.sqlib.store.Version;

/** Does work on rules within the server's deadline and limits. */
public final class RuleRunner implements Inference {
  private static final String LANE = "rules";

  private final RuleLibrary library;
  private final Gate gate;
  private final RuleLimits limits;
  private final Duration timeout;

  public RuleRunner(RuleLibrary library, Gate gate, RuleLimits limits, Duration timeout) {
    this.library = library;
    this.gate = gate;
    this.limits = limits;
    this.timeout = timeout;
  }

  /** For a backend that is opening, which no single call owns. */
  @Override
  public void infer(Version ruleSet, Graph base, StreamRDF sink) {
    if (!ruleSet.entityId().startsWith("urn:sqlib:" + RuleSetKind.NAMING.kind() + ":")) {
      throw SqlibException.invalid(
          ruleSet.entityId() + " is not a rule set. Take 'ruleSetId' from ruleSets_list.");
    }
    Cancellation deadline = deadline();
    Program program = library.analyse(ruleSet, deadline).program();
    Evaluation.infer(
            program,
            into -> base.stream().forEach(into::triple),
            limits,
            deadline,
            Evaluation.Detail.TRIPLES)
        .triples()
        .forEach(sink::triple);
  }

  <T> T throughGate(Call call, Run.@Nullable Saved saved, Function<Cancellation, T> work) {
    try {
      return gate.inProcess(call, LANE, saved, run -> work.apply(run.cancellation()));
    } catch (SqlibException e) {
      throw e.code() == ErrorCode.DEADLINE_EXCEEDED ? late() : e;
    }
  }

  /** The inference graph of a saved version, without a trace. */
  Answer answer(Call call, Lookup.Target target, Consumer<StreamRDF> baseGraph) {
    return throughGate(
        call,
        new Run.Saved(target.entity(), target.version()),
        stop -> {
          Program program = library.analyse(target.version(), stop).program();
          return RunOutcome.answer(
              Evaluation.infer(program, baseGraph, limits, stop, Evaluation.Detail.TRIPLES),
              program.prefixes());
        });
  }

  Inferences trace(Program program, Consumer<StreamRDF> baseGraph, Cancellation cancellation) {
    return Evaluation.infer(
        program, baseGraph, limits, cancellation, Evaluation.Detail.DERIVATIONS);
  }

  /** Fires after the time that a run may take. */
  Cancellation deadline() {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> cancellation.cancel(late()));
    return cancellation;
  }

  private SqlibException late() {
    return new SqlibException(
        ErrorCode.DEADLINE_EXCEEDED,
        "The rules were stopped at their deadline of "
            + timeout.toMillis()
            + " ms. Use less data or narrower rules, or run them with 'sqlib rules'.");
  }
}
