package org.sqlib.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.dropwizard.util.DataSize;
import io.dropwizard.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mcp} section of the configuration.
 *
 * @param apps whether tools are bound to MCP Apps views
 * @param guide replaces the text that a client puts in the model's prompt; empty means none
 * @param sessionTimeout how long a session lasts unused
 * @param resultSize where a result is cut when the call gives no {@code max_result_size}
 * @param maxResultSize the most that any tool returns
 */
public record McpSettings(
    boolean readOnly,
    Surface catalogue,
    boolean apps,
    @Nullable String guide,
    int maxSessions,
    Duration sessionTimeout,
    DataSize resultSize,
    DataSize maxResultSize,
    Duration jqTimeout,
    DataSize jqMemory) {

  public static final McpSettings DEFAULTS =
      withDefaults(null, null, null, null, null, null, null, null, null, null);

  /** Which tools are offered: sqlib's own, those that libraries publish, or both. */
  public enum Surface {
    BOTH,
    CATALOGUE,
    PUBLISHED
  }

  public McpSettings {
    require(maxSessions > 0, "maxSessions must be at least 1");
    require(sessionTimeout.toSeconds() > 0, "sessionTimeout must be at least 1s");

    require(isBufferSize(maxResultSize), "maxResultSize must be from 1KiB to 1GiB");
    require(
        resultSize.toBytes() > 0 && resultSize.toBytes() <= maxResultSize.toBytes(),
        "resultSize must be from 1B to maxResultSize");
    require(jqTimeout.toMilliseconds() > 0, "jqTimeout must be at least 1ms");
    require(jqMemory.toMebibytes() >= 32, "jqMemory must be at least 32MiB");
  }

  @JsonCreator
  static McpSettings withDefaults(
      @JsonProperty("readOnly") @Nullable Boolean readOnly,
      @JsonProperty("catalogue") @Nullable Surface catalogue,
      @JsonProperty("apps") @Nullable Boolean apps,
      @JsonProperty("guide") @Nullable String guide,
      @JsonProperty("maxSessions") @Nullable Integer maxSessions,
      @JsonProperty("sessionTimeout") @Nullable Duration sessionTimeout,
      @JsonProperty("resultSize") @Nullable DataSize resultSize,
      @JsonProperty("maxResultSize") @Nullable DataSize maxResultSize,
      @JsonProperty("jqTimeout") @Nullable Duration jqTimeout,
      @JsonProperty("jqMemory") @Nullable DataSize jqMemory) {
    return new McpSettings(
        requireNonNullElse(readOnly, false),
        requireNonNullElse(catalogue, Surface.BOTH),
        requireNonNullElse(apps, true),
        guide,
        requireNonNullElse(maxSessions, 10_000),
        requireNonNullElse(sessionTimeout, Duration.hours(24)),
        requireNonNullElse(resultSize, DataSize.kibibytes(32)),
        requireNonNullElse(maxResultSize, DataSize.mebibytes(1)),
        requireNonNullElse(jqTimeout, Duration.seconds(5)),
        requireNonNullElse(jqMemory, DataSize.mebibytes(256)));
  }

  private static boolean isBufferSize(DataSize size) {
    return size.toKibibytes() >= 1 && size.toBytes() <= DataSize.gibibytes(1).toBytes();
  }

  private static void require(boolean met, String rule) {
    if (!met) {
      throw new IllegalArgumentException("mcp." + rule);
    }
  }
}
