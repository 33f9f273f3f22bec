package org.sqlib.execution;

import org.sqlib.operation.Answer;
import org.sqlib.operation.Call;
import org.sqlib.sparql.Arguments;

/** A saved version that can be run: a query, a group or a rule set. */
public interface Executable {
  boolean writes();

  /** Takes a caller's raw arguments. Unless it writes, it gives an {@link Answer}. */
  Object run(Call call, Placement placement, Arguments arguments);
}
