package org.sqlib.auth.proxy;

import org.jspecify.annotations.Nullable;

/** A refusal in OAuth's own vocabulary, which clients act on. */
final class OAuthError extends RuntimeException {
  private final String code;
  private final String description;

  OAuthError(String code, String description) {
    this(code, description, null);
  }

  OAuthError(String code, String description, @Nullable Throwable cause) {
    super(description, cause);
    this.code = code;
    this.description = description;
  }

  static OAuthError invalidRequest(String description) {
    return new OAuthError("invalid_request", description);
  }

  static OAuthError invalidGrant(String description) {
    return new OAuthError("invalid_grant", description);
  }

  String code() {
    return code;
  }

  String description() {
    return description;
  }

  int status() {
    return code.equals("server_error") ? 502 : 400;
  }
}
