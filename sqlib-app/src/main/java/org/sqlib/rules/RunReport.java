package org.sqlib.rules;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.jspecify.annotations.Nullable;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.engine.Derivation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleStatistics;
import org.sqlib.srl.syntax.Rule;

/**
 * A run as JSON.
 *
 * @param trace the first inferred triples, or the proof that was asked for
 * @param truncated whether the trace leaves anything out; the run itself is always complete
 * @param holds whether the triple to explain is in the base graph or was inferred
 */
public record RunReport(
    int baseCount,
    int inferredCount,
    List<RuleReport> rules,
    List<TraceEntry> trace,
    boolean truncated,
    @Nullable Boolean holds,
    List<Issue> warnings) {

  private static final int MAX_PREMISES = 50;

  record RuleReport(
      @Nullable String name,
      @Nullable String document,
      int line,
      long derived,
      long firings,
      long errors,
      long illegal,
      double millis) {}

  /**
   * One triple, in N-Triples.
   *
   * @param rule its place in the list of rules; absent for a triple from DATA
   * @param morePremises how many are not listed, as happens with a large GROUP
   */
  record TraceEntry(
      String triple,
      @Nullable Integer rule,
      List<String> premises,
      @Nullable Integer morePremises) {}

  static RunReport of(
      Inferences inferences, @Nullable Triple goal, int limit, List<Issue> warnings) {
    List<Triple> traced =
        goal == null
            ? inferences.triples()
            : inferences.proof(goal, limit + 1).stream().map(Derivation::triple).toList();
    return new RunReport(
        inferences.baseSize(),
        inferences.size(),
        inferences.statistics().stream().map(RunReport::report).toList(),
        traced.stream().limit(limit).map(triple -> entry(triple, inferences)).toList(),
        traced.size() > limit,
        goal == null ? null : inferences.holds(goal),
        warnings);
  }

  private static RuleReport report(RuleStatistics statistics) {
    Rule rule = statistics.rule();
    return new RuleReport(
        rule.name(),
        rule.position().document(),
        rule.position().line(),
        statistics.derived(),
        statistics.firings(),
        statistics.errors(),
        statistics.illegal(),
        TimeUnit.NANOSECONDS.toMicros(statistics.time().toNanos()) / 1000.0);
  }

  private static TraceEntry entry(Triple triple, Inferences inferences) {
    Optional<Derivation> derivation = inferences.explain(triple);
    List<Triple> premises = derivation.map(Derivation::premises).orElse(List.of());
    return new TraceEntry(
        NodeFmtLib.strNT(triple),
        derivation.map(Derivation::rule).orElse(null),
        premises.stream().limit(MAX_PREMISES).map(NodeFmtLib::strNT).toList(),
        premises.size() > MAX_PREMISES ? premises.size() - MAX_PREMISES : null);
  }
}
