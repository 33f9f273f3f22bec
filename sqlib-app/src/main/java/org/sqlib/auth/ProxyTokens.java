package org.sqlib.auth;

import com.nimbusds.jose.util.JSONObjectUtils;
import io.dropwizard.auth.Authenticator;
import java.text.ParseException;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The access tokens that the OAuth proxy hands out: a sealed identity, bound to one resource. The
 * provider's own token never reaches a client.
 */
public final class ProxyTokens implements Authenticator<String, Identity> {
  /** Nimbus writes and reads the claims, so that they have the same types as in a signed token. */
  private record Content(String subject, String claims, Instant expiresAt, String path) {}

  private final Sealer<Content> sealer;

  public ProxyTokens(Secret secretKey, PublicUrls urls, Clock clock) {
    this.sealer = new Sealer<>(secretKey, "access token for " + urls.mcp(), Content.class, clock);
  }

  /** Empty if the provider's token does not itself reach that endpoint. */
  public Optional<String> issue(Identity user, String mcpPath) {
    if (!user.isValidAt(mcpPath)) {
      return Optional.empty();
    }
    String claims = JSONObjectUtils.toJSONString(user.claims());
    Content content = new Content(user.getName(), claims, user.expiresAt(), mcpPath);
    return Optional.of(sealer.seal(content, user.expiresAt()));
  }

  @Override
  public Optional<Identity> authenticate(String token) {
    return sealer.open(token).map(ProxyTokens::identify);
  }

  private static Identity identify(Content content) {
    Map<String, Object> claims;
    try {
      claims = JSONObjectUtils.parse(content.claims());
    } catch (ParseException e) {
      throw new IllegalStateException("Sealed claims are not JSON", e);
    }
    return Identity.of(
        content.subject(),
        claims,
        claims.get(Identity.GROUPS),
        content.expiresAt(),
        content.path().equals(PublicUrls.MCP) ? Set.of() : Set.of(content.path()));
  }
}
