package org.sqlib.srl.syntax;

/**
 * An edit that puts an error right: {@code insert} replaces the text between two offsets, which
 * count UTF-16 code units from 0.
 */
public record Fix(String description, int from, int to, String insert) {
  /** The field of a syntax error that holds its fix. */
  public static final String FIELD = "fix";

  public String applyTo(String text) {
    return text.substring(0, from) + insert + text.substring(to);
  }
}
