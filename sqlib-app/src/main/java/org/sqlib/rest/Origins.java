package org.sqlib.rest;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Keeps web pages from reaching the server through a user's browser, by DNS rebinding too. */
public final class Origins {
  private static final String EXPOSED_HEADERS =
      "Content-Disposition, ETag, Link, Location, Next-Offset, Retry-After, WWW-Authenticate, mcp-session-id";

  private final Set<String> hosts;
  private final Set<String> origins;

  /** A host is a name with or without a port, or "*" for any. */
  public Origins(Collection<String> furtherHosts, Collection<String> origins) {
    this.hosts =
        Stream.concat(Stream.of("localhost", "127.0.0.1", "[::1]"), furtherHosts.stream())
            .map(Origins::lowerCase)
            .collect(Collectors.toUnmodifiableSet());
    this.origins =
        origins.stream()
            .map(origin -> lowerCase(origin).replaceFirst("/$", ""))
            .collect(Collectors.toUnmodifiableSet());
  }

  /** Refuses a foreign Host or Origin, and returns whether it has answered a CORS preflight. */
  boolean screen(HttpServletRequest request, HttpServletResponse response) {
    String name = lowerCase(request.getServerName());
    if (!hosts.contains(name)
        && !hosts.contains(name + ":" + request.getServerPort())
        && !hosts.contains("*")) {
      throw new SqlibException(
          ErrorCode.FORBIDDEN,
          "This server does not answer as '"
              + name
              + "'. An operator can add it to SQLIB_ALLOWED_HOSTS.");
    }
    String origin = request.getHeader("Origin");
    if (origin == null || isOwn(lowerCase(origin), request)) {
      return false;
    }
    if (!origins.contains(lowerCase(origin))) {
      throw new SqlibException(
          ErrorCode.FORBIDDEN,
          "Pages from this origin may not call the server. An operator can add it to SQLIB_CORS_ORIGINS.");
    }
    response.setHeader("Access-Control-Allow-Origin", origin);
    response.setHeader("Access-Control-Expose-Headers", EXPOSED_HEADERS);
    response.addHeader("Vary", "Origin");
    return answerPreflight(request, response);
  }

  /** Behind a TLS proxy the page's scheme is not the one this server sees. */
  private static boolean isOwn(String origin, HttpServletRequest request) {
    String host = request.getHeader("Host");
    return host != null
        && (origin.equals("https://" + lowerCase(host))
            || (!request.isSecure() && origin.equals("http://" + lowerCase(host))));
  }

  private static boolean answerPreflight(HttpServletRequest request, HttpServletResponse response) {
    if (!request.getMethod().equals("OPTIONS")
        || request.getHeader("Access-Control-Request-Method") == null) {
      return false;
    }
    response.setHeader("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE");
    response.setHeader(
        "Access-Control-Allow-Headers", request.getHeader("Access-Control-Request-Headers"));
    response.setHeader("Access-Control-Max-Age", "600");
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    return true;
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
