package org.sqlib.access;

import java.util.Locale;

/** What can be granted on a backend. */
public enum BackendRight {
  QUERY_SAVED,
  QUERY_ADHOC,
  UPDATE_SAVED,
  UPDATE_ADHOC;

  public static BackendRight of(boolean writes, boolean saved) {
    if (writes) {
      return saved ? UPDATE_SAVED : UPDATE_ADHOC;
    }
    return saved ? QUERY_SAVED : QUERY_ADHOC;
  }

  public String wireName() {
    return name().toLowerCase(Locale.ROOT).replace('_', ':');
  }
}
