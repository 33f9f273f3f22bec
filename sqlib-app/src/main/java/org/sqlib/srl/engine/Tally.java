package org.sqlib.srl.engine;

import java.time.Duration;
import org.sqlib.srl.syntax.Rule;

/** The running form of {@link RuleStatistics}. */
final class Tally {
  long firings;
  long derived;
  long illegal;
  long errors;
  long nanos;

  RuleStatistics of(Rule rule) {
    return new RuleStatistics(rule, firings, derived, illegal, errors, Duration.ofNanos(nanos));
  }
}
