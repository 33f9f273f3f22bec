package org.sqlib.execution;

import org.sqlib.access.Caller;
import org.sqlib.query.SavedQuery;
import org.sqlib.sparql.Arguments;

/** Lets another feature refuse or complete the raw arguments of a saved query, on any door. */
public interface ArgumentPolicy {
  Arguments apply(Caller caller, SavedQuery query, Arguments arguments);
}
