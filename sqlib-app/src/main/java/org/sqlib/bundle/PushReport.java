package org.sqlib.bundle;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a push did or, in a dry run, would do.
 *
 * @param skipped why each entity that was left out was refused
 * @param fingerprints the {@code base} of the next push
 */
public record PushReport(
    String slug,
    List<Change> changes,
    int unchanged,
    List<String> skipped,
    Map<String, String> fingerprints) {
  static final String KEPT = "kept";

  /**
   * One entity's outcome.
   *
   * @param action created, updated, deleted, or kept when only the server has it
   * @param difference in a dry run, the lines that would change
   */
  public record Change(String action, String entity, @Nullable String difference) {}

  public long changed() {
    return changes.stream().filter(change -> !change.action().equals(KEPT)).count();
  }
}
