package org.sqlib.srl.analysis;

import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Triple;
import org.sqlib.spi.SqlibException;
import org.sqlib.srl.syntax.Rule;
import org.sqlib.srl.syntax.SrlParser;

/**
 * A rule set that has passed every check, with its imports. It is immutable, and can be run many
 * times at once.
 *
 * @param steps the order of evaluation
 */
public record Program(
    List<Rule> rules, List<Triple> data, List<Step> steps, Map<String, String> prefixes) {

  /** Reads a triple to explain, written with the program's prefixes. */
  public Triple triple(String text) {
    try {
      return SrlParser.parseTriple(text, prefixes);
    } catch (SqlibException e) {
      throw e.in("The triple to explain");
    }
  }

  /**
   * One rule, or rules that depend on each other. All else that they depend on is in earlier steps.
   *
   * @param rules places in the program's list of rules
   * @param recursive whether the rules must be repeated until they derive nothing new
   */
  public record Step(List<Integer> rules, boolean recursive, int stratum) {}
}
