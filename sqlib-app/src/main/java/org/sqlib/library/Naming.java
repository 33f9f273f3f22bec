package org.sqlib.library;

import com.google.common.base.CaseFormat;

/**
 * The names of a kind, all derived from two words such as "data-graph" and "data-graphs".
 *
 * @param kind as it stands in ids
 * @param plural as it stands in paths
 */
public record Naming(String kind, String plural) {
  public String path() {
    return "/" + plural;
  }

  /** Such as {@code dataGraphs_create}. */
  public String tool(String verb) {
    return camelCase(plural) + "_" + verb;
  }

  /** Such as {@code dataGraphVersion}. */
  public String versionWrapper() {
    return camelCase(kind) + "Version";
  }

  public String noun() {
    return kind.replace('-', ' ');
  }

  public String pluralNoun() {
    return plural.replace('-', ' ');
  }

  private static String camelCase(String hyphenated) {
    return CaseFormat.LOWER_HYPHEN.to(CaseFormat.LOWER_CAMEL, hyphenated);
  }
}
