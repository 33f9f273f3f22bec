package org.sqlib.auth;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * The OIDC issuer's endpoints and signing keys. Both are fetched when first needed, so the server
 * starts, and API keys work, while the issuer is down.
 */
public final class IdentityProvider {
  public static final int TIMEOUT_MILLIS = 5000;

  private static final Logger LOG = LoggerFactory.getLogger(IdentityProvider.class);
  private static final int MAX_DOCUMENT_BYTES = 1 << 20;
  private static final long REFETCH_INTERVAL_MILLIS = 2000;

  private final String issuer;
  private final ResourceRetriever http =
      new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_DOCUMENT_BYTES);
  private final JWKSource<SecurityContext> keys;
  private volatile @Nullable AuthorizationServerMetadata metadata;
  private volatile boolean keysReachable;

  public IdentityProvider(String issuer) {
    this.issuer = issuer;
    // Kept five minutes, and fetched again for a key id that it lacks, but not at any rate.
    this.keys =
        JWKSourceBuilder.create(new PublishedKeys())
            .refreshAheadCache(false)
            .rateLimited(REFETCH_INTERVAL_MILLIS)
            .build();
  }

  public AuthorizationServerMetadata metadata() {
    try {
      return discover();
    } catch (IOException e) {
      LOG.warn("Cannot discover the identity provider {}: {}", issuer, e.toString());
      throw unavailable(e);
    }
  }

  public static SqlibException unavailable(Throwable cause) {
    return new SqlibException(
        ErrorCode.UNAVAILABLE, "The identity provider cannot be reached. Try again soon.", cause);
  }

  List<JWK> keys(JWKSelector selector, @Nullable SecurityContext context)
      throws KeySourceException {
    try {
      return keys.get(selector, context);
    } catch (RateLimitReachedException e) {
      if (keysReachable) {
        return List.of();
      }
      throw e;
    }
  }

  private AuthorizationServerMetadata discover() throws IOException {
    AuthorizationServerMetadata known = metadata;
    if (known != null) {
      return known;
    }
    URI document = URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
    try {
      known = AuthorizationServerMetadata.parse(fetch(document));
    } catch (ParseException e) {
      throw new IOException(document + " is not a discovery document", e);
    }
    if (!issuer.equals(known.getIssuer().getValue())) {
      throw new IOException("it calls itself " + known.getIssuer() + ": set the issuer to that");
    }
    if (known.getJWKSetURI() == null || !Urls.isProtected(known.getJWKSetURI())) {
      throw new IOException("its jwks_uri is missing or is not https");
    }
    metadata = known;
    return known;
  }

  private String fetch(URI url) throws IOException {
    return http.retrieveResource(url.toURL()).getContent();
  }

  private final class PublishedKeys implements JWKSetSource<SecurityContext> {
    @Override
    public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator refresh, long now, SecurityContext context)
        throws KeySourceException {
      try {
        JWKSet published = JWKSet.parse(fetch(discover().getJWKSetURI()));
        keysReachable = true;
        return published;
      } catch (IOException | java.text.ParseException e) {
        keysReachable = false;
        // The key set may have moved.
        metadata = null;
        LOG.warn("Cannot fetch the keys of the identity provider {}: {}", issuer, e.toString());
        throw new JWKSetUnavailableException("The key set is unavailable", e);
      }
    }

    @Override
    public void close() {}
  }
}
