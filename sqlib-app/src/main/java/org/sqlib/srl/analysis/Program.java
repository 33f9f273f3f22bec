package org.sqlib.srl.analysis;

import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Triple;
import org.sqlib.srl.syntax.Rule;

/**
 * A rule set that has passed every check, with its imports. It is immutable, and can be run many
 * times at once.
 *
 * @param steps the order of evaluation
 */
public record Program(
    List<Rule> rules, List<Triple> data, List<Step> steps, Map<String, String> prefixes) {

  /**
   * One rule, or rules that depend on each other. All else that they depend on is in earlier steps.
   *
   * @param rules places in the program's list of rules
   * @param recursive whether the rules must be repeated until they derive nothing new
   */
  public record Step(List<Integer> rules, boolean recursive, int stratum) {}
}
