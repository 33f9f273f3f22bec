package org.sqlib.rules;

import java.util.List;
import java.util.Objects;
import org.sqlib.execution.Executable;
import org.sqlib.execution.Placement;
import org.sqlib.library.Lookup;
import org.sqlib.operation.Call;
import org.sqlib.sparql.Arguments;
import org.sqlib.spi.SqlibException;

/** A saved rule or rule set as the target of {@code /execute}, a group or a test. */
public record ExecutableRules(Lookup.Target target, RuleRunner runner) implements Executable {
  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public Object run(Call call, Placement placement, Arguments arguments) {
    if (placement.backendId() != null) {
      throw SqlibException.invalid(
          "Rules run on 'dataGraphs', not on a backend. Remove 'backendId'.");
    }
    if (!arguments.equals(Arguments.NONE)) {
      throw SqlibException.invalid(
          "Rules have no parameters. Send no arguments, limits or offsets.");
    }
    List<Placement.Data> data = Objects.requireNonNullElse(placement.data(), List.of());
    return runner.answer(call, target, sink -> data.forEach(graph -> graph.reader().accept(sink)));
  }
}
