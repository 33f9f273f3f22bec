package org.sqlib.auth;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Splitter;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code auth} section of the configuration. Settings that contradict each other are refused as
 * they are read.
 *
 * @param oidc null where callers have only API keys
 * @param proxy null where clients talk to the identity provider themselves
 * @param requestsPerMinute for each caller on each replica; 0 is no limit
 * @param auditDays how long audit events are kept; 0 is for ever
 */
public record AuthSettings(
    AuthMode mode,
    @Nullable Secret adminKey,
    @Nullable Oidc oidc,
    @Nullable Proxy proxy,
    int requestsPerMinute,
    int auditDays) {
  private static final int MIN_SECRET_LENGTH = 32;
  private static final int DEFAULT_REQUESTS_PER_MINUTE = 6000;
  private static final int DEFAULT_AUDIT_DAYS = 365;

  public static final AuthSettings DISABLED =
      new AuthSettings(AuthMode.DISABLED, null, null, null, 0, DEFAULT_AUDIT_DAYS);

  /**
   * The identity provider whose tokens are accepted.
   *
   * @param resource the canonical URL of {@code /mcp}
   * @param audience what a token's {@code aud} must hold
   * @param consoleClientId the public client that the web console signs in as
   */
  public record Oidc(
      String issuer,
      PublicUrls resource,
      String audience,
      String groupsClaim,
      List<String> adminGroups,
      List<String> scopes,
      String consoleClientId) {}

  /** The one client that the identity provider knows, and the key that seals the proxy's state. */
  public record Proxy(String clientId, Secret clientSecret, Secret secretKey) {}

  /** Whether a call that lacks a credential or a grant is refused. */
  public boolean enforced() {
    return mode == AuthMode.REQUIRED;
  }

  @JsonCreator
  static AuthSettings read(
      @JsonProperty("mode") @Nullable String mode,
      @JsonProperty("adminKey") @Nullable String adminKey,
      @JsonProperty("issuer") @Nullable String issuer,
      @JsonProperty("resource") @Nullable String resource,
      @JsonProperty("audience") @Nullable String audience,
      @JsonProperty("groupsClaim") @Nullable String groupsClaim,
      @JsonProperty("adminGroups") @Nullable String adminGroups,
      @JsonProperty("scopes") @Nullable String scopes,
      @JsonProperty("consoleClientId") @Nullable String consoleClientId,
      @JsonProperty("proxyClientId") @Nullable String proxyClientId,
      @JsonProperty("proxyClientSecret") @Nullable String proxyClientSecret,
      @JsonProperty("secretKey") @Nullable String secretKey,
      @JsonProperty("requestsPerMinute") @Nullable Integer requestsPerMinute,
      @JsonProperty("auditDays") @Nullable Integer auditDays) {
    Oidc oidc = null;
    if (isSet(issuer) || isSet(resource)) {
      PublicUrls urls =
          new PublicUrls(required(resource, "resource (SQLIB_AUTH_RESOURCE)", "an issuer"));
      String issuerUrl = required(issuer, "issuer (SQLIB_AUTH_ISSUER)", "a resource");
      check(
          Urls.isProtected(URI.create(issuerUrl)),
          "issuer (SQLIB_AUTH_ISSUER) must be an https URL, or http on loopback");
      oidc =
          new Oidc(
              issuerUrl,
              urls,
              orElse(audience, urls.mcp()),
              orElse(groupsClaim, "groups"),
              Splitter.on(',')
                  .trimResults()
                  .omitEmptyStrings()
                  .splitToList(orElse(adminGroups, "")),
              Splitter.on(' ').omitEmptyStrings().splitToList(orElse(scopes, "")),
              orElse(consoleClientId, "sqlib-console"));
    }
    Proxy proxy = null;
    if (isSet(proxyClientId) || isSet(proxyClientSecret)) {
      String user = "the OAuth proxy";
      required(issuer, "issuer (SQLIB_AUTH_ISSUER)", user);
      String keyName = "secretKey (SECRET_KEY)";
      proxy =
          new Proxy(
              required(proxyClientId, "proxyClientId (MCP_OAUTH_CLIENT_ID)", user),
              new Secret(
                  required(proxyClientSecret, "proxyClientSecret (MCP_OAUTH_CLIENT_SECRET)", user)),
              longSecret(required(secretKey, keyName, user), keyName));
    }
    AuthSettings settings =
        new AuthSettings(
            AuthMode.named(orElse(mode, "disabled")),
            isSet(adminKey) ? longSecret(orElse(adminKey, ""), "adminKey (SQLIB_ADMIN_KEY)") : null,
            oidc,
            proxy,
            Objects.requireNonNullElse(requestsPerMinute, DEFAULT_REQUESTS_PER_MINUTE),
            Objects.requireNonNullElse(auditDays, DEFAULT_AUDIT_DAYS));
    check(settings.requestsPerMinute >= 0, "requestsPerMinute must be 0 (no limit) or more");
    check(settings.auditDays >= 0, "auditDays must be 0 (for ever) or more");
    check(
        settings.mode == AuthMode.DISABLED || settings.adminKey != null || oidc != null,
        "nobody could sign in: set adminKey (SQLIB_ADMIN_KEY), or issuer (SQLIB_AUTH_ISSUER) and"
            + " resource (SQLIB_AUTH_RESOURCE)");
    return settings;
  }

  private static boolean isSet(@Nullable String text) {
    return text != null && !text.isBlank();
  }

  private static String orElse(@Nullable String text, String fallback) {
    return text == null || text.isBlank() ? fallback : text.strip();
  }

  private static String required(@Nullable String text, String name, String neededBy) {
    check(isSet(text), name + " must be set: " + neededBy + " needs it");
    return orElse(text, "");
  }

  private static Secret longSecret(String text, String name) {
    check(
        text.length() >= MIN_SECRET_LENGTH,
        name + " must be at least " + MIN_SECRET_LENGTH + " characters: try openssl rand -hex 32");
    check(text.matches("[!-~]+"), name + " must be printable ASCII without spaces");
    return new Secret(text);
  }

  private static void check(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }
}
