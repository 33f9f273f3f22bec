package org.sqlib.discovery.search;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be found.
 *
 * @param id an entity's id, or a term's IRI
 * @param scopeId its library or backend
 * @param audience who may find it; an {@link Audience} holds such labels
 * @param details further words that everyone in the audience may see
 * @param body words that only readers of the library may see, or find it by
 * @param toolName the name it is published under
 */
public record Entry(
    String kind,
    String id,
    String scopeId,
    String audience,
    String name,
    @Nullable String description,
    @Nullable Boolean modelWritten,
    String details,
    String body,
    @Nullable String toolName) {
  private static final int MEANING_CHARACTERS = 1000;

  String key() {
    return scopeId + " " + kind + " " + id;
  }

  /** A published query or group is also a tool. */
  public boolean isOf(String wanted) {
    return kind.equals(wanted) || (toolName != null && wanted.equals("tool"));
  }

  /** What is embedded. It leaves the body out, which neither every caller nor a model may see. */
  String meaning() {
    String text =
        Words.spaced(name) + ". " + (description == null ? "" : description) + " " + details;
    return StringUtils.truncate(text.strip(), MEANING_CHARACTERS);
  }
}
