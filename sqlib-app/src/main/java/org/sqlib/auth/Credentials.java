package org.sqlib.auth;

import com.codahale.metrics.MetricRegistry;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dropwizard.auth.AuthenticationException;
import io.dropwizard.auth.Authenticator;
import io.dropwizard.auth.CachingAuthenticator;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Checks a bearer credential of any kind. One seen before costs no SQL and no signature check. */
public final class Credentials {
  /** How long a token may outlast the withdrawal of its signing key from the cached key set. */
  private static final Duration RECHECK_AFTER = Duration.ofMinutes(1);

  private static final int MAX_CACHED_CHARACTERS = 32 << 20;

  private final ApiKeys keys;
  private final Authenticator<String, Identity> tokens;
  private final Clock clock;

  /** {@code provider} is null where there is no issuer. */
  public Credentials(
      AuthSettings settings,
      ApiKeys keys,
      @Nullable IdentityProvider provider,
      MetricRegistry metrics,
      Clock clock) {
    this.keys = keys;
    this.clock = clock;
    this.tokens =
        new CachingAuthenticator<>(
            metrics,
            tokens(settings, provider, clock),
            Caffeine.newBuilder()
                .maximumWeight(MAX_CACHED_CHARACTERS)
                .weigher((token, identity) -> token.toString().length())
                .expireAfterWrite(RECHECK_AFTER));
  }

  private static Authenticator<String, Identity> tokens(
      AuthSettings settings, @Nullable IdentityProvider provider, Clock clock) {
    AuthSettings.Oidc oidc = settings.oidc();
    if (oidc == null || provider == null) {
      return token -> Optional.empty();
    }
    OidcTokens signed = new OidcTokens(oidc, provider);
    if (settings.proxy() == null) {
      return signed;
    }
    ProxyTokens sealed = new ProxyTokens(settings.proxy().secretKey(), oidc.resource(), clock);
    return token ->
        Sealer.looksSealed(token) ? sealed.authenticate(token) : signed.authenticate(token);
  }

  Identity check(String bearer, String path) {
    Identity identity =
        keys.authenticate(bearer)
            .or(() -> token(bearer))
            .filter(known -> clock.instant().isBefore(known.expiresAt()))
            .orElseThrow(() -> refused("The token or key is unknown, expired or revoked."));
    if (!identity.isValidAt(path)) {
      throw refused("The token was issued for another endpoint. Get one for this one.");
    }
    return identity;
  }

  private Optional<Identity> token(String bearer) {
    try {
      return tokens.authenticate(bearer);
    } catch (AuthenticationException e) {
      throw new IllegalStateException("Checking a token failed", e);
    }
  }

  private static SqlibException refused(String detail) {
    return new SqlibException(ErrorCode.UNAUTHENTICATED, detail);
  }
}
