package org.sqlib.plugin.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;

/** The {@code config} of a {@code jena-memory} backend. */
public record MemorySettings(
    @Description("The data graphs to load.") @Nullable List<Source> sources,
    @Description("Take updates, which last until the process stops.") @Nullable Boolean scratch,
    @Description("A rule set whose inferences from the default graph are added to it.")
        @Nullable String ruleSetId) {

  /** One data graph, named by exactly one of its two ids. */
  public record Source(
      @Description("A data graph, whose current version is followed.") @Nullable String dataGraphId,
      @Description("One fixed version of a data graph.") @Nullable String dataGraphVersionId,
      @Description("The named graph to load its default graph into.") @Nullable String graph) {

    String id() {
      if (dataGraphId != null && dataGraphVersionId == null) {
        return dataGraphId;
      }
      if (dataGraphId == null && dataGraphVersionId != null) {
        return dataGraphVersionId;
      }
      throw SqlibException.invalid(
          "Give each source either a dataGraphId or a dataGraphVersionId, and not both.");
    }
  }

  List<Source> allSources() {
    return sources == null ? List.of() : sources;
  }

  boolean takesUpdates() {
    return Boolean.TRUE.equals(scratch);
  }
}
