package org.sqlib.auth;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What happens to a call that lacks a credential or a grant. */
public enum AuthMode {
  /** Everyone is one administrator. */
  DISABLED,
  /** It is logged, and goes ahead. */
  DRY_RUN,
  /** It is refused. */
  REQUIRED;

  @JsonCreator
  static AuthMode named(String name) {
    for (AuthMode mode : values()) {
      if (mode.wireName().equals(name)) {
        return mode;
      }
    }
    throw new IllegalArgumentException(
        "the mode must be disabled, dry-run or required, not '" + name + "'");
  }

  @JsonValue
  public String wireName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
