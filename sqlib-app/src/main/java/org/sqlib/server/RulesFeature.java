package org.sqlib.server;

import java.util.List;
import java.util.Optional;
import org.sqlib.library.Naming;
import org.sqlib.rules.ExecutableRules;
import org.sqlib.rules.PartKind;
import org.sqlib.rules.RuleLibrary;
import org.sqlib.rules.RuleOperations;
import org.sqlib.rules.RuleRunner;
import org.sqlib.rules.RuleSetKind;
import org.sqlib.rules.SrlOperations;
import org.sqlib.srl.engine.RuleLimits;
import org.sqlib.srl.syntax.SrlFormatter;

/** SRL: rules in the library, their operations, formatting, and inference for backends. */
final class RulesFeature implements Feature {
  @Override
  public void install(Services services) {
    Limits limits = services.configuration.limits();
    RuleLibrary library = new RuleLibrary(services.store, services.lookup);
    RuleRunner runner =
        new RuleRunner(
            library,
            services.gate,
            new RuleLimits(limits.ruleTriples, limits.ruleMemory.toBytes()),
            limits.runTimeout.toJavaDuration());
    services.add(new PartKind(PartKind.RULE, services.lookup));
    services.add(new PartKind(PartKind.DATA_BLOCK, services.lookup));
    services.add(new RuleSetKind(services.lookup, library, runner));
    services.add(new SrlOperations(library, runner).operations());
    services.add(
        new RuleOperations(services.lookup, services.places, library, runner).operations());
    services.detection.formatWith(
        code -> Optional.of(code).filter(SrlFormatter::isSrl).map(SrlFormatter::format));
    services.backends.inferWith(runner);
    for (Naming naming : List.of(PartKind.RULE, RuleSetKind.NAMING)) {
      services.executables.register(naming, target -> new ExecutableRules(target, runner));
    }
  }
}
