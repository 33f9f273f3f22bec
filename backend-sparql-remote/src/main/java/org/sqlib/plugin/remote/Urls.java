package org.sqlib.plugin.remote;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hc.core5.net.URIAuthority;
import org.sqlib.spi.SqlibException;

/** Reads and compares URLs. No message repeats one, since it may hold a password. */
final class Urls {
  /** Forms that a server may resolve to somewhere outside the path that they seem to be under. */
  private static final Pattern CLIMBS = Pattern.compile("(^|[/\\\\])\\.\\.($|[/\\\\;])|%2[eE]");

  private Urls() {}

  static URI parse(String field, String text) {
    try {
      URI url = new URI(text);
      String authority = url.getRawAuthority();
      if (authority != null && authority.contains("@")) {
        throw SqlibException.invalid(
            field + " must not hold a user or password. Name a credential from config.yml.");
      }
      if (authority != null
          && (isSecure(url) || "http".equalsIgnoreCase(url.getScheme()))
          && url.getRawFragment() == null
          && !authority(url).getHostName().isEmpty()) {
        return url;
      }
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw notAUrl(field);
    }
    throw notAUrl(field);
  }

  static boolean isSecure(URI url) {
    return "https".equalsIgnoreCase(url.getScheme());
  }

  static String host(URI url) {
    return authority(url).getHostName().toLowerCase(Locale.ROOT);
  }

  static int port(URI url) {
    int port = authority(url).getPort();
    if (port >= 0) {
      return port;
    }
    return isSecure(url) ? 443 : 80;
  }

  static boolean sameOrigin(URI one, URI other) {
    return isSecure(one) == isSecure(other)
        && host(one).equals(host(other))
        && port(one) == port(other);
  }

  /** Whether a URL is the scope or lies below it, by whole path segments. */
  static boolean isWithin(URI url, URI scope) {
    String folder =
        scope.getRawPath().endsWith("/") ? scope.getRawPath() : scope.getRawPath() + "/";
    return sameOrigin(url, scope)
        && (url.getRawPath() + "/").startsWith(folder)
        && !CLIMBS.matcher(url.getPath()).find()
        && (scope.getRawQuery() == null || scope.getRawQuery().equals(url.getRawQuery()));
  }

  /** Patterns are {@code host}, {@code host:port} and {@code *.domain}. */
  static boolean matchesAny(List<String> patterns, String host, int port) {
    String name = (host.contains(":") ? "[" + host + "]" : host).toLowerCase(Locale.ROOT);
    return patterns.stream()
        .map(pattern -> pattern.toLowerCase(Locale.ROOT))
        .anyMatch(pattern -> matches(pattern, name) || matches(pattern, name + ":" + port));
  }

  private static boolean matches(String pattern, String name) {
    return pattern.startsWith("*.") ? name.endsWith(pattern.substring(1)) : name.equals(pattern);
  }

  /** As the HTTP client reads it: {@link URI#getHost} gives up on a name with an underscore. */
  private static URIAuthority authority(URI url) {
    try {
      return URIAuthority.create(url.getRawAuthority());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static SqlibException notAUrl(String field) {
    return SqlibException.invalid(
        field + " must be an http or https URL, such as https://store.example.org/sparql.");
  }
}
