package org.sqlib.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;

/**
 * One numbered version of an entity. Only its comment and whether it is a draft ever change.
 *
 * @param content shared, so never change it
 * @param draft whether it has never been current
 */
public record Version(
    String id,
    String entityId,
    int number,
    ObjectNode content,
    @Nullable String comment,
    boolean draft,
    String createdBy,
    Instant createdAt) {

  public <T> T contentAs(Class<T> type) {
    return Json.bind(content, type);
  }
}
