package org.sqlib.spi;

import org.jspecify.annotations.Nullable;

/**
 * The {@linkplain Backend#capability capability} of previewing an update, and of applying the
 * preview in one transaction. Without it, sqlib does both through queries and updates.
 */
public interface Patchable {
  /** What the update would change. It writes nothing. */
  Patch preview(BoundUpdate update, RunContext run);

  /**
   * Makes exactly this change, or none.
   *
   * @param source the update that the patch previews, if it must still have the same effect
   * @return false if a deletion is already absent, an addition is already present, or the patch is
   *     no longer {@linkplain Patch#isRepeatedBy repeated by} a preview of its source
   */
  boolean apply(Patch patch, @Nullable BoundUpdate source, RunContext run);
}
