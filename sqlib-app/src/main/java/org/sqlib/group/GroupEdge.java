package org.sqlib.group;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.Description;

/**
 * What one step hands to another, as it is written.
 *
 * @param carries by default, whatever the source gives
 * @param when the answer that lets a conditional step run; true by default
 * @param variable the source's variable that holds a choice
 */
public record GroupEdge(
    String from,
    String to,
    @Nullable Cargo carries,
    @Description("Slot variable to source variable") @Nullable Map<String, String> mapping,
    @Nullable WhenEmpty whenEmpty,
    @Nullable Boolean when,
    @Nullable String variable) {

  /** What travels along an edge. */
  public enum Cargo {
    @JsonProperty("rows")
    ROWS,
    @JsonProperty("graph")
    GRAPH,
    @JsonProperty("condition")
    CONDITION,
    @JsonProperty("choice")
    CHOICE,
    @JsonProperty("order")
    ORDER;

    String wireName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What no rows mean to the step that gets them. */
  public enum WhenEmpty {
    @JsonProperty("nothing")
    NOTHING,
    @JsonProperty("unconstrained")
    UNCONSTRAINED,
    @JsonProperty("require")
    REQUIRE
  }

  String label() {
    return "The edge '" + from + "' → '" + to + "'";
  }
}
