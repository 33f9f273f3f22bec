package org.sqlib.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The console's and the harness's files. They hold no data, so anyone may read them. */
public final class ConsoleServlet extends HttpServlet {
  /** The empty pattern is the root alone. */
  public static final List<String> PATTERNS = List.of("/console/*", "", "/mcp-server", "/harness");

  /** How the console signs in with the identity provider. */
  public record Oidc(String issuer, String clientId, String resource, List<String> scopes) {}

  private record Settings(@Nullable Oidc oidc) {}

  private record File(Asset asset, String mediaType, String policy) {}

  /** CodeMirror writes its styles inline. */
  private static final String BASE_POLICY =
      "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; ";

  /** A view's frame inherits this, and a view is all inline. The endpoint is the user's choice. */
  private static final String HARNESS_POLICY =
      BASE_POLICY + "script-src 'self' 'unsafe-inline'; connect-src *";

  private final transient Map<String, File> files = new HashMap<>();

  public ConsoleServlet(@Nullable Oidc oidc) {
    String policy = BASE_POLICY + "script-src 'self'; connect-src 'self'" + providerSources(oidc);
    add("/", "console.html", "text/html", policy);
    add("/mcp-server", "console.html", "text/html", policy);
    add("/harness", "harness.html", "text/html", HARNESS_POLICY);
    for (String page : List.of("console", "harness")) {
      add("/console/" + page + ".js", page + ".js", "text/javascript", policy);
      add("/console/" + page + ".css", page + ".css", "text/css", policy);
    }
    add("/console/icon.svg", "icon.svg", "image/svg+xml", policy);
    Asset settings = Asset.of(Json.write(new Settings(oidc)));
    files.put("/console/settings.json", new File(settings, "application/json", policy));
  }

  public static boolean isBuilt() {
    return Asset.load("console.html").isPresent();
  }

  /** Some providers keep their token endpoint on another host than their issuer. */
  private static String providerSources(@Nullable Oidc oidc) {
    if (oidc == null) {
      return "";
    }
    URI issuer = URI.create(oidc.issuer());
    return issuer.getScheme().equals("https") ? " https:" : " http://" + issuer.getAuthority();
  }

  private void add(String path, String name, String mediaType, String policy) {
    Asset.load(name).ifPresent(asset -> files.put(path, new File(asset, mediaType, policy)));
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String pathInfo = request.getPathInfo();
    File file = files.get(request.getServletPath() + (pathInfo == null ? "" : pathInfo));
    if (file == null) {
      throw new SqlibException(ErrorCode.NOT_FOUND, "The console has no such file.");
    }
    String tag = '"' + file.asset().hash() + '"';
    response.setHeader("ETag", tag);
    response.setHeader("Cache-Control", "no-cache");
    response.setHeader("Content-Security-Policy", file.policy());
    response.setHeader("Referrer-Policy", "same-origin");
    if (tag.equals(request.getHeader("If-None-Match"))) {
      response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
      return;
    }
    response.setContentType(file.mediaType() + ";charset=utf-8");
    response.getOutputStream().write(file.asset().text().getBytes(UTF_8));
  }
}
