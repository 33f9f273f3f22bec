package org.sqlib.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.InlineGraph;
import org.sqlib.json.Json;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;

/** What every run of rules takes beside the rules. */
record RunOptions(
    @Description(INLINE) @Nullable JsonNode dataGraphInline,
    @Nullable String dataGraphId,
    @Nullable String dataGraphVersionId,
    @Description(EXPLAIN) @Nullable String explain,
    @Description(TRACE_LIMIT) @Nullable Integer traceLimit) {

  static final String INLINE = "Turtle text, or {contentString, contentFormat}";
  static final String EXPLAIN = "A triple such as ':a :p :b'; the trace is then its proof";
  static final String TRACE_LIMIT = "Most triples to list; default 200";

  private static final int DEFAULT_TRACE_LIMIT = 200;
  private static final int MAX_TRACE_LIMIT = 10_000;

  record Inline(String contentString, @Nullable String contentFormat) {}

  RunOptions {
    dataGraphInline = dataGraphInline == null || dataGraphInline.isNull() ? null : dataGraphInline;
    if (Stream.of(dataGraphInline, dataGraphId, dataGraphVersionId).filter(Objects::nonNull).count()
        > 1) {
      throw SqlibException.invalid(
          "Send at most one of 'dataGraphInline', 'dataGraphId' and 'dataGraphVersionId'.");
    }
    if (traceLimit != null && (traceLimit < 0 || traceLimit > MAX_TRACE_LIMIT)) {
      throw SqlibException.invalid(
          "'traceLimit' must be from 0 to "
              + MAX_TRACE_LIMIT
              + ". For the whole graph, accept an RDF format.");
    }
  }

  int traceLength() {
    return traceLimit == null ? DEFAULT_TRACE_LIMIT : traceLimit;
  }

  /** Empty when the rules run on their DATA alone. */
  Optional<InlineGraph> baseGraph() {
    if (dataGraphInline == null) {
      return dataGraphId == null && dataGraphVersionId == null
          ? Optional.empty()
          : Optional.of(new InlineGraph(null, null, dataGraphId, dataGraphVersionId, null));
    }
    if (!dataGraphInline.isTextual() && !dataGraphInline.isObject()) {
      throw SqlibException.invalid("'dataGraphInline' must be " + INLINE + ".");
    }
    Inline inline =
        dataGraphInline.isTextual()
            ? new Inline(Json.bind(dataGraphInline, String.class), null)
            : Json.bind(dataGraphInline, Inline.class);
    return Optional.of(
        new InlineGraph(inline.contentString(), inline.contentFormat(), null, null, null));
  }
}
