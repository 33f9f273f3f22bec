package org.sqlib.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.Description;

/**
 * How a version is published as a tool.
 *
 * @param params by slot variable, without the question mark
 * @param maxLimit the largest {@code limit} that a caller may ask for
 * @param cacheSeconds how long an answer may be reused; without it nothing is cached
 * @param published false withdraws the tool; its parameters' constraints still hold
 * @param numberedPages whether callers may send a 1-based {@code page} in place of {@code offset}
 */
public record ToolDefinition(
    String name,
    @Nullable String description,
    @Description("One per slot variable") @Nullable Map<String, Parameter> params,
    @Nullable Long maxLimit,
    @Nullable Integer cacheSeconds,
    @Nullable Boolean published,
    @Nullable Boolean numberedPages) {

  /** What a plain argument becomes. */
  public enum Kind {
    @JsonProperty("iri")
    IRI,
    @JsonProperty("string")
    STRING,
    @JsonProperty("langString")
    LANG_STRING,
    @JsonProperty("integer")
    INTEGER,
    @JsonProperty("decimal")
    DECIMAL,
    /** An integer, decimal or double, as SPARQL reads the same digits. */
    @JsonProperty("number")
    NUMBER,
    @JsonProperty("boolean")
    BOOLEAN,
    @JsonProperty("date")
    DATE,
    @JsonProperty("dateTime")
    DATE_TIME,
    @JsonProperty("term")
    TERM;

    public String wireName() {
      return Json.tree(this).asText();
    }
  }

  /**
   * One slot variable as callers see it.
   *
   * @param name what callers call it, if not the variable's name
   * @param pattern an RE2 expression that the whole value must match
   * @param template an IRI in which {@code {value}} stands for the argument
   * @param language the tag of a {@code langString} that is sent without one
   * @param datatype the datatype IRI that a {@code string} is given
   * @param examples suggested values, which are not enforced
   * @param constant whether the term is also written into the triple patterns
   * @param claim the claim of the caller's token that supplies the value, in place of the caller
   */
  public record Parameter(
      Kind kind,
      @Nullable String name,
      @Nullable Boolean required,
      @Nullable Boolean list,
      @JsonProperty("default") @Nullable JsonNode defaultValue,
      @Nullable String description,
      @JsonProperty("enum") @Nullable List<JsonNode> allowed,
      @Nullable JsonNode minimum,
      @Nullable JsonNode maximum,
      @Nullable String pattern,
      @Nullable String template,
      @Nullable String language,
      @Nullable String datatype,
      @Nullable List<JsonNode> examples,
      @Nullable Boolean constant,
      @Nullable String claim) {

    public Parameter {
      defaultValue = present(defaultValue);
      minimum = present(minimum);
      maximum = present(maximum);
    }

    /** A parameter without constraints. */
    public static Parameter of(Kind kind, String name, boolean required, boolean list) {
      return new Parameter(
          kind, name, required, list, null, null, null, null, null, null, null, null, null, null,
          null, null);
    }

    /** Whether the variable may be left unbound. */
    public boolean isOptional() {
      return Boolean.FALSE.equals(required) && defaultValue == null && claim == null;
    }

    public boolean isList() {
      return Boolean.TRUE.equals(list);
    }

    public boolean isConstant() {
      return Boolean.TRUE.equals(constant);
    }

    private static @Nullable JsonNode present(@Nullable JsonNode value) {
      return value == null || value.isNull() ? null : value;
    }
  }

  public boolean isWithdrawn() {
    return Boolean.FALSE.equals(published);
  }

  public Map<String, Parameter> parameters() {
    return params == null ? Map.of() : params;
  }

  /** The variables that an update may leave unbound. */
  public Set<String> optionalVariables() {
    return parameters().entrySet().stream()
        .filter(parameter -> parameter.getValue().isOptional())
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }
}
