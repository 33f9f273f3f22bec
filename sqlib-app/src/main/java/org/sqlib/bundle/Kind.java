package org.sqlib.bundle;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a library holds, in an order in which each kind refers only to itself and those before it.
 */
public enum Kind {
  TAG("tag", null),
  DATA_GRAPH("data-graph", "contentString"),
  RULE("rule", "srl"),
  DATA_BLOCK("data-block", "srl"),
  RULE_SET("rule-set", "srl"),
  BACKEND("backend", null),
  QUERY("query", "queryString"),
  ARGUMENT_SET("argument-set", null),
  QUERY_GROUP("query-group", null),
  TEST("test", null);

  private static final Set<String> HEAD_FIELDS = Set.of("description", "tags", "defaultBackend");

  private final String wireName;
  private final @Nullable String textField;

  Kind(String wireName, @Nullable String textField) {
    this.wireName = wireName;
    this.textField = textField;
  }

  /** As it stands in ids. */
  @JsonValue
  public String wireName() {
    return wireName;
  }

  static Optional<Kind> named(String wireName) {
    return Arrays.stream(values()).filter(kind -> kind.wireName.equals(wireName)).findFirst();
  }

  boolean isVersioned() {
    return this != TAG && this != BACKEND;
  }

  String folder() {
    return this == QUERY ? "queries" : wireName + "s";
  }

  /** The field of a version that is a file's text. Without one, the file is YAML. */
  @Nullable String textField() {
    return textField;
  }

  /** Whether a field of a file's metadata belongs to the head, and not to the version. */
  boolean isHeadField(String field) {
    return !isVersioned() || HEAD_FIELDS.contains(field);
  }

  /** Whether the metadata can stand in comments at the top of the text. */
  boolean takesHeader() {
    return textField != null && this != DATA_GRAPH;
  }
}
