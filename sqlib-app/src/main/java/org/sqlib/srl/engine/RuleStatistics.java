package org.sqlib.srl.engine;

import java.time.Duration;
import org.sqlib.srl.syntax.Rule;

/**
 * What one rule did.
 *
 * @param firings how often it was woken
 * @param derived the triples that it was the first to derive
 * @param illegal instantiations left out because they are not RDF, such as a literal subject
 * @param errors evaluations of FILTER or SET that were errors, each of which dropped a solution
 */
public record RuleStatistics(
    Rule rule, long firings, long derived, long illegal, long errors, Duration time) {}
