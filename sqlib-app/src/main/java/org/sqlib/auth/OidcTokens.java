package org.sqlib.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import io.dropwizard.auth.Authenticator;
import java.text.ParseException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.auth.AuthSettings.Oidc;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Checks the access tokens that the identity provider signs. */
public final class OidcTokens implements Authenticator<String, Identity> {
  private final Oidc settings;
  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

  public OidcTokens(Oidc settings, IdentityProvider provider) {
    this.settings = settings;
    Set<JWSAlgorithm> asymmetric = new HashSet<>(JWSAlgorithm.Family.RSA);
    asymmetric.addAll(Set.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
    processor.setJWSKeySelector(new JWSVerificationKeySelector<>(asymmetric, provider::keys));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(
            new JWTClaimsSet.Builder().issuer(settings.issuer()).build(),
            Set.of("sub", "aud", "exp")));
  }

  /** Empty for what is not a signed token; a signed one that fails is refused with the reason. */
  @Override
  public Optional<Identity> authenticate(String token) {
    SignedJWT signed;
    try {
      signed = SignedJWT.parse(token);
      signed.getJWTClaimsSet();
    } catch (ParseException | RuntimeException e) {
      // Some malformed input, such as a header that is JSON's null, fails unchecked in Nimbus.
      return Optional.empty();
    }
    try {
      return Optional.of(identify(processor.process(signed, null)));
    } catch (KeySourceException e) {
      throw IdentityProvider.unavailable(e);
    } catch (BadJWTException e) {
      throw refused(
          "it has expired, is not valid yet, lacks sub, aud or exp, or is not from "
              + settings.issuer());
    } catch (BadJOSEException | JOSEException e) {
      throw refused(
          "it is not an access token signed with an RSA or EC key of " + settings.issuer());
    }
  }

  private Identity identify(JWTClaimsSet token) {
    if (token.getSubject() == null
        || token.getExpirationTime() == null
        || !Subjects.isSubject(Subjects.user(token.getSubject()))) {
      throw refused("it needs an exp, and a sub of 1 to 500 printable characters");
    }
    Map<String, Object> claims = token.toJSONObject();
    claims.put("sub", token.getSubject());
    return Identity.of(
        Subjects.user(token.getSubject()),
        claims,
        groupsIn(claims),
        token.getExpirationTime().toInstant(),
        onlyPaths(token));
  }

  /** A token issued for one library's endpoint is good there alone. */
  private Set<String> onlyPaths(JWTClaimsSet token) {
    if (token.getAudience().contains(settings.audience())) {
      return Set.of();
    }
    Set<String> paths =
        token.getAudience().stream()
            .filter(audience -> audience != null)
            .flatMap(audience -> settings.resource().mcpPathOf(audience).stream())
            .filter(path -> !path.equals(PublicUrls.MCP))
            .collect(Collectors.toUnmodifiableSet());
    if (paths.isEmpty()) {
      throw refused("its aud does not name " + settings.audience());
    }
    return paths;
  }

  /** The claim of that very name, which may be a URL, or else a path such as realm_access.roles. */
  private @Nullable Object groupsIn(Map<String, Object> claims) {
    if (claims.containsKey(settings.groupsClaim())) {
      return claims.get(settings.groupsClaim());
    }
    Object value = claims;
    for (String name : settings.groupsClaim().split("\\.")) {
      value = value instanceof Map<?, ?> object ? object.get(name) : null;
    }
    return value;
  }

  private static SqlibException refused(String reason) {
    return new SqlibException(ErrorCode.UNAUTHENTICATED, "The token is refused: " + reason + ".");
  }
}
