package org.sqlib.execution;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;

/** Hears of each run as it ends, refused ones too. It is on the hot path: hand work off. */
public interface RunObserver {
  void ended(Caller caller, Run run, Duration took, @Nullable Throwable failure);
}
