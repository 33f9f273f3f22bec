package org.sqlib.testing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.execution.InlineGraph;
import org.sqlib.sparql.ArgumentDocument;
import org.sqlib.sparql.NamedValue;
import org.sqlib.spi.Description;
import org.sqlib.spi.SqlibException;

/**
 * A test version.
 *
 * @param prefixes for the expected rows and graphs
 */
public record TestContent(
    @Description("A query, group or rule set") String subject,
    @Nullable Map<String, String> prefixes,
    List<Case> cases) {

  /** One run of the subject, and what it must give. */
  public record Case(
      @Nullable String name,
      @Nullable List<ArgumentDocument> arguments,
      @Nullable List<NamedValue> limits,
      @Nullable List<NamedValue> offsets,
      @Nullable List<String> argumentSetIds,
      @Nullable List<InlineGraph> dataGraphs,
      @Nullable String backendId,
      @Nullable Boolean ordered,
      Expected expected) {}

  /** Exactly one of the three. */
  public record Expected(
      @Description("Variable to term, as SPARQL writes it")
          @Nullable List<Map<String, String>> rows,
      @JsonProperty("boolean") @Nullable Boolean truth,
      @Description("Turtle") @Nullable String graph) {

    public Expected {
      if (Stream.of(rows, truth, graph).filter(Objects::nonNull).count() != 1) {
        throw SqlibException.invalid("Give exactly one of 'rows', 'boolean' and 'graph'.");
      }
    }
  }

  String nameOfCase(int index) {
    return Objects.requireNonNullElse(cases.get(index).name(), "case " + (index + 1));
  }
}
