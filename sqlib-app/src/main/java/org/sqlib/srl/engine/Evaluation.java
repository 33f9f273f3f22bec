package org.sqlib.srl.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Program;

/**
 * One run of a program over a base graph, on the calling thread. It ends complete or in an error.
 */
public final class Evaluation {
  /** What a run records. */
  public enum Detail {
    TRIPLES,
    /** Also how each triple was derived, which takes more memory. */
    DERIVATIONS
  }

  private final Program program;
  private final RuleLimits limits;
  private final Workspace workspace;
  private final List<Tally> tallies;
  private int baseSize;

  private Evaluation(
      Program program, RuleLimits limits, Budget budget, Cancellation cancellation, Detail detail) {
    this.program = program;
    this.limits = limits;
    Dictionary terms = new Dictionary(budget);
    workspace =
        new Workspace(
            terms,
            new TripleTable(budget),
            budget,
            new Expressions(terms, cancellation),
            detail == Detail.DERIVATIONS ? new Provenance(budget) : null);
    tallies = Stream.generate(Tally::new).limit(program.rules().size()).toList();
  }

  /**
   * Computes the inference graph.
   *
   * @param baseGraph sends the base graph to a sink; the triples of named graphs count as well
   * @throws SqlibException when a limit is passed or the run is cancelled
   */
  public static Inferences infer(
      Program program,
      Consumer<StreamRDF> baseGraph,
      RuleLimits limits,
      Cancellation cancellation,
      Detail detail) {
    Budget budget = new Budget(limits, cancellation);
    try {
      return new Evaluation(program, limits, budget, cancellation, detail).run(baseGraph);
    } catch (OutOfMemoryError e) {
      // The budget is only an estimate. All that the run allocated is unreachable by now.
      throw budget.exhausted();
    } finally {
      budget.release();
    }
  }

  private Inferences run(Consumer<StreamRDF> baseGraph) {
    baseGraph.accept(
        new StreamRDFBase() {
          @Override
          public void triple(Triple triple) {
            add(triple);
          }

          @Override
          public void quad(Quad quad) {
            add(quad.asTriple());
          }
        });
    baseSize = workspace.graph().size();
    program.data().forEach(this::add);
    checkTripleLimit();
    workspace.budget().compute(() -> program.steps().forEach(this::run));
    List<RuleStatistics> statistics =
        IntStream.range(0, tallies.size())
            .mapToObj(rule -> tallies.get(rule).of(program.rules().get(rule)))
            .toList();
    return new Inferences(workspace, baseSize, statistics);
  }

  private void run(Program.Step step) {
    workspace.budget().checkCancelled();
    List<RunningRule> rules = new ArrayList<>();
    for (int number : step.rules()) {
      rules.add(
          new RunningRule(
              program.rules().get(number),
              number,
              workspace,
              baseSize,
              tallies.get(number),
              this::checkTripleLimit));
    }
    if (step.recursive()) {
      new Agenda(rules, workspace.graph()).runToFixpoint(workspace.budget());
    } else {
      rules.forEach(RunningRule::fireOnEverything);
    }
  }

  private void add(Triple triple) {
    workspace.budget().checkCancelled();
    Dictionary terms = workspace.terms();
    workspace
        .graph()
        .add(
            terms.intern(triple.getSubject()),
            terms.intern(triple.getPredicate()),
            terms.intern(triple.getObject()));
  }

  private void checkTripleLimit() {
    if (workspace.graph().size() - baseSize > limits.maxTriples()) {
      throw new SqlibException(
          ErrorCode.TOO_LARGE,
          "The rules infer more than "
              + limits.maxTriples()
              + " triples. Use less data or narrower rules, or raise the limit.");
    }
  }
}
