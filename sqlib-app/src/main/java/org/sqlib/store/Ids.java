package org.sqlib.store;

import java.util.UUID;

/** Ids have the form {@code urn:sqlib:<kind>:<uuid>}; a version's kind ends in "-version". */
public final class Ids {
  private static final String PREFIX = "urn:sqlib:";

  private Ids() {}

  public static String mint(String kind) {
    return PREFIX + kind + ":" + UUID.randomUUID();
  }

  public static String mintVersion(String kind) {
    return mint(kind + "-version");
  }

  public static boolean isId(String text) {
    return text.startsWith(PREFIX);
  }

  public static boolean isVersion(String id) {
    return id.startsWith(PREFIX) && id.contains("-version:");
  }

  /** Whether text could be an id or slug at all, and so is worth a look-up. */
  static boolean isPlausible(String key) {
    return key.length() <= 200 && key.indexOf('\0') < 0;
  }
}
