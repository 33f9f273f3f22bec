package org.sqlib.backend;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.SqlibException;

/**
 * What a backend is created with.
 *
 * @param config the plugin's own settings
 * @param allowService whether unsaved text may use SERVICE on it
 * @param maxConcurrent how many runs it takes at once, in place of the operator's default
 */
public record BackendDefinition(
    String name,
    String backendType,
    @Nullable ObjectNode config,
    @Nullable String description,
    @Nullable Boolean allowService,
    @Nullable Integer maxConcurrent) {
  private static final int MOST_CONCURRENT = 256;

  public BackendDefinition {
    if (maxConcurrent != null && (maxConcurrent < 1 || maxConcurrent > MOST_CONCURRENT)) {
      throw SqlibException.invalid("'maxConcurrent' must be from 1 to " + MOST_CONCURRENT + ".");
    }
  }

  public static BackendDefinition of(String name, String backendType, ObjectNode config) {
    return new BackendDefinition(name, backendType, config, null, null, null);
  }
}
