package org.sqlib.auth;

import java.net.URI;
import java.util.Locale;
import java.util.Set;

/** Which URLs may carry a code or a token. */
public final class Urls {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private Urls() {}

  public static boolean isLoopback(URI url) {
    return url.getHost() != null && LOOPBACK.contains(url.getHost().toLowerCase(Locale.ROOT));
  }

  /** Whether it is https or stays on this machine, and has no user name or fragment. */
  public static boolean isProtected(URI url) {
    return url.getHost() != null
        && url.getRawUserInfo() == null
        && url.getRawFragment() == null
        && ("https".equals(url.getScheme()) || ("http".equals(url.getScheme()) && isLoopback(url)));
  }
}
