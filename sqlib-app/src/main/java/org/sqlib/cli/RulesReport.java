package org.sqlib.cli;

import java.io.PrintWriter;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.riot.system.PrefixMap;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.analysis.Program;
import org.sqlib.srl.engine.Derivation;
import org.sqlib.srl.engine.Inferences;
import org.sqlib.srl.engine.RuleStatistics;
import org.sqlib.srl.syntax.Terms;

/** What {@code sqlib rules} says about a run, for people. */
final class RulesReport {
  private RulesReport() {}

  static void statistics(Inferences inferences, PrintWriter out) {
    String columns = "%10s %8s %8s %8s %8s  %s%n";
    out.printf(columns, "derived", "firings", "errors", "not RDF", "ms", "rule");
    for (RuleStatistics rule : inferences.statistics()) {
      out.printf(
          columns,
          rule.derived(),
          rule.firings(),
          rule.errors(),
          rule.illegal(),
          rule.time().toMillis(),
          rule.rule().label());
    }
    out.println(inferences.size() + " inferred from " + inferences.baseSize() + " triples");
  }

  static String proof(Triple goal, Inferences inferences, Program program) {
    PrefixMap prefixes = PrefixMapFactory.createForOutput(program.prefixes());
    Function<Triple, String> written =
        triple ->
            Terms.parts(triple)
                .map(term -> NodeFmtLib.str(term, prefixes))
                .collect(Collectors.joining(" "));
    if (!inferences.holds(goal)) {
      throw SqlibException.invalid(written.apply(goal) + " is neither in the data nor inferred.");
    }
    StringBuilder text = new StringBuilder();
    for (Derivation step : inferences.proof(goal, Integer.MAX_VALUE)) {
      text.append(written.apply(step.triple()))
          .append("\n  by ")
          .append(program.rules().get(step.rule()).label())
          .append('\n');
      step.premises()
          .forEach(premise -> text.append("  from ").append(written.apply(premise)).append('\n'));
    }
    return text.isEmpty() ? written.apply(goal) + "\n  is given\n" : text.toString();
  }
}
