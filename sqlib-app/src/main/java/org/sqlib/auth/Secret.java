package org.sqlib.auth;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A setting that is never printed. */
public final class Secret {
  private final String value;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Secret(String value) {
    this.value = value;
  }

  public String reveal() {
    return value;
  }

  @JsonValue
  @Override
  public String toString() {
    return "[redacted]";
  }
}
