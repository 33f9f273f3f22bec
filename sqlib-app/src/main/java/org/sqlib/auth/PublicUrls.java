package org.sqlib.auth;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The server's addresses as clients see them. They come from the settings, never from a request.
 *
 * @param mcp the canonical URL of {@code /mcp}
 */
public record PublicUrls(String mcp) {
  public static final String MCP = "/mcp";
  private static final Pattern MCP_PATH = Pattern.compile("/mcp(/[A-Za-z0-9][A-Za-z0-9_-]{0,99})?");

  public PublicUrls {
    URI url = URI.create(mcp);
    if (!Urls.isProtected(url) || !url.getRawPath().endsWith(MCP) || url.getRawQuery() != null) {
      throw new IllegalArgumentException(
          "resource (SQLIB_AUTH_RESOURCE) must be the public URL of /mcp, such as"
              + " https://sqlib.example.org/mcp; http will do only on loopback");
    }
  }

  /** Whether a path is {@code /mcp} or {@code /mcp/{slug}}. */
  public static boolean isMcpPath(String path) {
    return MCP_PATH.matcher(path).matches();
  }

  /** The server's own URL, with its path prefix if it has one. */
  public String base() {
    return mcp.substring(0, mcp.length() - MCP.length());
  }

  public boolean secure() {
    return mcp.startsWith("https:");
  }

  /** The path of the MCP endpoint of this server that a resource indicator names. */
  public Optional<String> mcpPathOf(String resource) {
    String base = base();
    if (!resource.regionMatches(true, 0, base, 0, base.length())) {
      return Optional.empty();
    }
    return Optional.of(resource.substring(base.length())).filter(PublicUrls::isMcpPath);
  }
}
