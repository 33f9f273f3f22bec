package org.sqlib.execution;

import org.sqlib.operation.Call;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;

/** A saved query as the target of a run. */
public record ExecutableQuery(SavedQuery saved, Runner runner, Places places)
    implements Executable {
  @Override
  public boolean writes() {
    return saved.content().writes();
  }

  @Override
  public Object run(Call call, Placement placement, Arguments arguments) {
    Run.Place place =
        placement.data() == null
            ? runner.backendFor(call.caller(), saved, placement.backendId())
            : places.holding(placement.data());
    return runner.run(call, saved, place, runner.admit(call.caller(), saved, arguments));
  }
}
