package org.sqlib.auth.proxy;

import org.jspecify.annotations.Nullable;
import org.sqlib.auth.PublicUrls;
import org.sqlib.auth.Secrets;

/**
 * A client's authorization request, checked.
 *
 * @param client the fingerprint of the client's id, which itself may be long
 * @param resourcePath the MCP endpoint that the tokens will be good for
 */
record Authorization(
    String client,
    String redirectUri,
    @Nullable String state,
    String codeChallenge,
    String resourcePath) {
  /** With the rest, it has to fit in a cookie. */
  static final int MAX_STATE_LENGTH = 1000;

  static Authorization requestedBy(Client client, Parameters request, PublicUrls urls) {
    String redirectUri = request.required("redirect_uri");
    if (!client.redirectsTo(redirectUri)) {
      throw OAuthError.invalidRequest("redirect_uri must be one that the client registered.");
    }
    if (!request.required("response_type").equals("code")) {
      throw new OAuthError("unsupported_response_type", "response_type must be code.");
    }
    String challenge = request.required("code_challenge");
    if (!request.required("code_challenge_method").equals("S256")
        || !challenge.matches("[A-Za-z0-9_-]{43}")) {
      throw OAuthError.invalidRequest("Send a PKCE code_challenge made with the method S256.");
    }
    String state = request.optional("state").orElse(null);
    if (state != null && (state.length() > MAX_STATE_LENGTH || !state.matches("[ -~]+"))) {
      throw OAuthError.invalidRequest(
          "state must be at most " + MAX_STATE_LENGTH + " printable ASCII characters.");
    }
    return new Authorization(
        Secrets.fingerprint(request.required("client_id")),
        redirectUri,
        state,
        challenge,
        request.resourcePath(urls).orElse(PublicUrls.MCP));
  }
}
