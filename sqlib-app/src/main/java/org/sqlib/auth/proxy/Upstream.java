package org.sqlib.auth.proxy;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.token.Tokens;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.auth.AuthSettings.Oidc;
import org.sqlib.auth.AuthSettings.Proxy;
import org.sqlib.auth.Identity;
import org.sqlib.auth.IdentityProvider;
import org.sqlib.auth.OidcTokens;
import org.sqlib.auth.Urls;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The proxy as a confidential client of the identity provider. */
final class Upstream {
  private static final Logger LOG = LoggerFactory.getLogger(Upstream.class);

  record SignedIn(Identity user, @Nullable String refreshToken) {}

  private final Oidc oidc;
  private final Proxy proxy;
  private final IdentityProvider provider;
  private final OidcTokens tokens;
  private final URI callback;

  Upstream(Oidc oidc, Proxy proxy, IdentityProvider provider) {
    this.oidc = oidc;
    this.proxy = proxy;
    this.provider = provider;
    this.tokens = new OidcTokens(oidc, provider);
    this.callback = URI.create(oidc.resource().base() + "/oauth/callback");
  }

  /** The operator's choice alone: a client cannot ask the provider for more through the proxy. */
  List<String> scopes() {
    return Stream.concat(Stream.of("openid"), oidc.scopes().stream()).distinct().toList();
  }

  /** RFC 9207: whether an authorization response is from the provider that was asked. */
  boolean sent(@Nullable String issuer) {
    return issuer == null
        ? !provider.metadata().supportsAuthorizationResponseIssuerParam()
        : issuer.equals(oidc.issuer());
  }

  URI signInUrl(String state, String verifier) {
    return new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(proxy.clientId()))
        .endpointURI(usable(provider.metadata().getAuthorizationEndpointURI()))
        .redirectionURI(callback)
        .scope(Scope.parse(scopes()))
        .state(new State(state))
        .codeChallenge(new CodeVerifier(verifier), CodeChallengeMethod.S256)
        .resources(resources())
        .build()
        .toURI();
  }

  SignedIn redeem(String code, String verifier) {
    return request(
        new AuthorizationCodeGrant(
            new AuthorizationCode(code), callback, new CodeVerifier(verifier)));
  }

  SignedIn refresh(String refreshToken) {
    SignedIn again = request(new RefreshTokenGrant(new RefreshToken(refreshToken)));
    return again.refreshToken() == null ? new SignedIn(again.user(), refreshToken) : again;
  }

  /** An audience of its own is the mark of a provider that does not take resource indicators. */
  private URI @Nullable [] resources() {
    String resource = oidc.resource().mcp();
    return oidc.audience().equals(resource) ? new URI[] {URI.create(resource)} : null;
  }

  private SignedIn request(AuthorizationGrant grant) {
    HTTPRequest request =
        new TokenRequest.Builder(
                usable(provider.metadata().getTokenEndpointURI()), authentication(), grant)
            .resources(resources())
            .build()
            .toHTTPRequest();
    request.setConnectTimeout(IdentityProvider.TIMEOUT_MILLIS);
    request.setReadTimeout(IdentityProvider.TIMEOUT_MILLIS);
    request.setFollowRedirects(false);
    TokenResponse response;
    try {
      response = TokenResponse.parse(request.send());
    } catch (IOException | ParseException e) {
      // A parser's message may quote the answer, and so a token.
      LOG.warn("The identity provider's token endpoint failed: {}", e.getClass().getName());
      throw IdentityProvider.unavailable(e);
    }
    if (response.indicatesSuccess()) {
      return signedIn(response.toSuccessResponse().getTokens());
    }
    ErrorObject error = response.toErrorResponse().getErrorObject();
    if ("invalid_grant".equals(error.getCode())) {
      throw OAuthError.invalidGrant("It has been used, has expired or was revoked. Sign in again.");
    }
    throw misconfigured("it answered " + error.getHTTPStatusCode() + " " + error.getCode());
  }

  private SignedIn signedIn(Tokens issued) {
    Identity user;
    try {
      user =
          tokens
              .authenticate(issued.getAccessToken().getValue())
              .orElseThrow(() -> misconfigured("its access token is not a signed JWT"));
    } catch (SqlibException e) {
      throw e.code() == ErrorCode.UNAUTHENTICATED ? misconfigured(e.detail()) : e;
    }
    RefreshToken refreshToken = issued.getRefreshToken();
    return new SignedIn(user, refreshToken == null ? null : refreshToken.getValue());
  }

  private ClientAuthentication authentication() {
    ClientID id = new ClientID(proxy.clientId());
    Secret secret = new Secret(proxy.clientSecret().reveal());
    List<ClientAuthenticationMethod> methods = provider.metadata().getTokenEndpointAuthMethods();
    return methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
        ? new ClientSecretBasic(id, secret)
        : new ClientSecretPost(id, secret);
  }

  private static URI usable(@Nullable URI endpoint) {
    if (endpoint == null || !Urls.isProtected(endpoint)) {
      throw misconfigured("its authorization or token endpoint is missing or is not https");
    }
    return endpoint;
  }

  private static OAuthError misconfigured(String reason) {
    LOG.error("The OAuth proxy cannot use the identity provider: {}", reason);
    return new OAuthError(
        "server_error", "The identity provider's answer is unusable. The server's log says why.");
  }
}
