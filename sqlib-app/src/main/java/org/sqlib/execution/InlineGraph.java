package org.sqlib.execution;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * Data for one run: RDF text, or a saved data graph.
 *
 * @param contentFormat a media type; Turtle if absent
 * @param graph the named graph to put it in
 */
public record InlineGraph(
    @Nullable String contentString,
    @Nullable String contentFormat,
    @Nullable String dataGraphId,
    @Nullable String dataGraphVersionId,
    @Nullable String graph) {

  public InlineGraph {
    if (Stream.of(contentString, dataGraphId, dataGraphVersionId).filter(Objects::nonNull).count()
        != 1) {
      throw SqlibException.invalid(
          "Give exactly one of 'contentString', 'dataGraphId' and 'dataGraphVersionId'.");
    }
  }

  public @Nullable String savedId() {
    return dataGraphId == null ? dataGraphVersionId : dataGraphId;
  }
}
