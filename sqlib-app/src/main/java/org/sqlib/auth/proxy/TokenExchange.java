package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.time.Duration;
import org.sqlib.auth.ProxyTokens;
import org.sqlib.auth.PublicUrls;
import org.sqlib.auth.Sealer;
import org.sqlib.auth.Secret;
import org.sqlib.auth.Secrets;
import org.sqlib.auth.proxy.Upstream.SignedIn;
import org.sqlib.json.Json;

/** Trades a code or a refresh token for tokens, for the same client and the same resource. */
final class TokenExchange {
  private static final Duration REFRESH_LIFETIME = Duration.ofDays(30);

  private record Refresh(String client, String resourcePath, String upstreamToken) {}

  private final PublicUrls urls;
  private final Clients clients;
  private final Upstream upstream;
  private final Sealer<IssuedCode> codes;
  private final Sealer<Refresh> refreshTokens;
  private final ProxyTokens accessTokens;
  private final Clock clock;

  TokenExchange(
      PublicUrls urls,
      Secret secretKey,
      Clients clients,
      Upstream upstream,
      Sealer<IssuedCode> codes,
      Clock clock) {
    this.urls = urls;
    this.clients = clients;
    this.upstream = upstream;
    this.codes = codes;
    this.refreshTokens = new Sealer<>(secretKey, "refresh token", Refresh.class, clock);
    this.accessTokens = new ProxyTokens(secretKey, urls, clock);
    this.clock = clock;
  }

  ObjectNode exchange(Parameters form) {
    return switch (form.required("grant_type")) {
      case "authorization_code" -> redeem(clientOf(form), form);
      case "refresh_token" -> refresh(clientOf(form), form);
      default ->
          throw new OAuthError(
              "unsupported_grant_type", "grant_type must be authorization_code or refresh_token.");
    };
  }

  private String clientOf(Parameters form) {
    String clientId = form.required("client_id");
    clients.requireKnown(clientId);
    return Secrets.fingerprint(clientId);
  }

  private ObjectNode redeem(String client, Parameters form) {
    IssuedCode code =
        codes
            .open(form.required("code"))
            .filter(issued -> issued.request().client().equals(client))
            .orElseThrow(() -> notValid("code"));
    Authorization request = code.request();
    String verifier = form.required("code_verifier");
    if (!verifier.matches("[A-Za-z0-9._~-]{43,128}")
        || !Secrets.same(Secrets.fingerprint(verifier), request.codeChallenge())) {
      throw OAuthError.invalidGrant("code_verifier does not match the code_challenge.");
    }
    // OAuth 2.1 lets a client leave it out.
    if (!form.optional("redirect_uri").map(request.redirectUri()::equals).orElse(true)) {
      throw OAuthError.invalidGrant("redirect_uri must be the one that the code was sent to.");
    }
    requireSameResource(form, request.resourcePath());
    SignedIn signedIn = upstream.redeem(code.upstreamCode(), code.upstreamVerifier());
    return issue(signedIn, client, request.resourcePath());
  }

  private ObjectNode refresh(String client, Parameters form) {
    Refresh refresh =
        refreshTokens
            .open(form.required("refresh_token"))
            .filter(issued -> issued.client().equals(client))
            .orElseThrow(() -> notValid("refresh token"));
    requireSameResource(form, refresh.resourcePath());
    return issue(upstream.refresh(refresh.upstreamToken()), client, refresh.resourcePath());
  }

  private void requireSameResource(Parameters form, String authorized) {
    if (!form.resourcePath(urls).orElse(authorized).equals(authorized)) {
      throw new OAuthError("invalid_target", "resource must be the one that was authorized.");
    }
  }

  private ObjectNode issue(SignedIn signedIn, String client, String resourcePath) {
    ObjectNode tokens = Json.object();
    tokens.put(
        "access_token",
        accessTokens
            .issue(signedIn.user(), resourcePath)
            .orElseThrow(
                () ->
                    new OAuthError(
                        "invalid_target", "The identity provider did not grant that resource.")));
    tokens.put("token_type", "Bearer");
    tokens.put(
        "expires_in", Duration.between(clock.instant(), signedIn.user().expiresAt()).toSeconds());
    tokens.put("scope", String.join(" ", upstream.scopes()));
    if (signedIn.refreshToken() != null) {
      Refresh refresh = new Refresh(client, resourcePath, signedIn.refreshToken());
      tokens.put(
          "refresh_token", refreshTokens.seal(refresh, clock.instant().plus(REFRESH_LIFETIME)));
    }
    return tokens;
  }

  private static OAuthError notValid(String what) {
    return OAuthError.invalidGrant(
        "The " + what + " has expired or was not issued to this client. Sign in again.");
  }
}
