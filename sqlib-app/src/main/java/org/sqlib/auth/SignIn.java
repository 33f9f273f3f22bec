package org.sqlib.auth;

import com.github.benmanes.caffeine.cache.Ticker;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.access.Grants;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Decides who sent an HTTP request, for every door and in every mode. */
public final class SignIn {
  private static final String BEARER = "Bearer ";
  private static final Set<String> PUBLIC_PATHS =
      Set.of("/health", "/health/live", "/openapi.json", "/docs", "/", "/mcp-server", "/harness");
  private static final List<String> PUBLIC_FOLDERS =
      List.of("/.well-known/", "/oauth/", "/docs/", "/console/");

  /** Holds no grant, so a request that only looks public still reaches nothing. */
  private static final Caller ANONYMOUS = new Caller("anonymous", Map.of(), HeldGrants.NONE, false);

  private final AuthSettings settings;
  private final Credentials credentials;
  private final CallerGrants grants;
  private final RateLimiter limiter;
  private final DryRun dryRun = new DryRun();

  public SignIn(AuthSettings settings, Credentials credentials, CallerGrants grants) {
    this.settings = settings;
    this.credentials = credentials;
    this.grants = grants;
    this.limiter = new RateLimiter(settings.requestsPerMinute(), Ticker.systemTicker());
  }

  public Caller identify(HttpServletRequest request, HttpServletResponse response) {
    if (settings.mode() == AuthMode.DISABLED) {
      return Caller.LOCAL;
    }
    String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
    if (isPublic(path)) {
      return ANONYMOUS;
    }
    String bearer = bearerOf(request);
    Caller caller = ANONYMOUS;
    try {
      caller = authenticate(bearer, path);
      limit(caller);
    } catch (SqlibException refusal) {
      if (settings.enforced()) {
        advise(response, refusal, path, bearer != null);
        throw refusal;
      }
      dryRun.wouldDeny(caller.id(), request.getMethod() + " " + path + ": " + refusal.detail());
    }
    if (settings.enforced()) {
      return caller;
    }
    return new Caller(
        caller.id(), caller.claims(), dryRun.lenient(caller.id(), caller.grants()), false);
  }

  private static boolean isPublic(String path) {
    for (String folder : PUBLIC_FOLDERS) {
      if (path.startsWith(folder)) {
        return true;
      }
    }
    return PUBLIC_PATHS.contains(path);
  }

  private static @Nullable String bearerOf(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? header.substring(BEARER.length()).strip()
        : null;
  }

  private Caller authenticate(@Nullable String bearer, String path) {
    if (bearer == null) {
      throw new SqlibException(
          ErrorCode.UNAUTHENTICATED, "Send a token or an API key as 'Authorization: Bearer ...'.");
    }
    Identity identity = credentials.check(bearer, path);
    Grants held = grants.of(identity);
    return new Caller(identity.getName(), identity.claims(), held, false);
  }

  /** The admin key has no limit, so that an operator can always step in. */
  private void limit(Caller caller) {
    long wait = caller.id().equals(Subjects.ADMIN_KEY) ? 0 : limiter.acquire(caller.id());
    if (wait > 0) {
      throw new SqlibException(
              ErrorCode.RATE_LIMITED,
              "A caller may send "
                  + settings.requestsPerMinute()
                  + " requests a minute. Slow down.")
          .with("retryAfter", wait);
    }
  }

  private void advise(
      HttpServletResponse response, SqlibException refusal, String path, boolean sentCredential) {
    if (refusal.code() == ErrorCode.UNAUTHENTICATED) {
      response.setHeader("WWW-Authenticate", challenge(path, sentCredential));
    } else {
      response.setHeader("Retry-After", refusal.fields().getOrDefault("retryAfter", 2).toString());
    }
  }

  /** RFC 6750 and RFC 9728. */
  private String challenge(String path, boolean sentCredential) {
    List<String> parameters = new ArrayList<>();
    AuthSettings.Oidc oidc = settings.oidc();
    if (oidc == null) {
      parameters.add("realm=\"sqlib\"");
    } else {
      String endpoint = PublicUrls.isMcpPath(path) ? path : PublicUrls.MCP;
      String metadata = oidc.resource().base() + ResourceMetadata.PATH + endpoint;
      parameters.add("resource_metadata=\"" + metadata + "\"");
      if (!oidc.scopes().isEmpty()) {
        parameters.add("scope=\"" + String.join(" ", oidc.scopes()) + "\"");
      }
    }
    if (sentCredential) {
      parameters.add("error=\"invalid_token\"");
    }
    return BEARER + String.join(", ", parameters);
  }
}
