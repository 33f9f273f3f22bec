package org.sqlib.publishing;

import org.sqlib.operation.Call;
import org.sqlib.sparql.Arguments;
import org.sqlib.store.Entity;
import org.sqlib.store.Version;

/** A kind besides queries whose versions keep a tool definition under {@code tool}. */
public interface ToolSource {
  /** The entities' kind. */
  String kind();

  /** Asked once for each version. */
  Shape shape(Entity entity, Version version);

  /** Runs with arguments that have passed the tool's rules; gives an answer or a JSON value. */
  Object run(Call call, Entity entity, Version version, Arguments arguments);
}
