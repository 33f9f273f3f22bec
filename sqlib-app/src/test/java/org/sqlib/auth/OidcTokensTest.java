package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

class OidcTokensTest {
  private static final String RESOURCE = "https://sqlib.example.org/mcp";

  private final FakeIssuer issuer = new FakeIssuer(RESOURCE);
  private OidcTokens tokens = tokens(issuer.url(), "groups");

  private static OidcTokens tokens(String issuerUrl, String groupsClaim) {
    AuthSettings settings =
        AuthSettingsTest.read(
            Map.of("issuer", issuerUrl, "resource", RESOURCE, "groupsClaim", groupsClaim));
    return new OidcTokens(settings.oidc(), new IdentityProvider(issuerUrl));
  }

  @AfterEach
  void stop() {
    issuer.close();
  }

  private Identity accepted(JWTClaimsSet.Builder claims) {
    return tokens.authenticate(issuer.sign(claims)).orElseThrow();
  }

  private void assertFails(String token, ErrorCode code) {
    assertThatThrownBy(() -> tokens.authenticate(token))
        .isInstanceOfSatisfying(SqlibException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageNotContaining(token);
  }

  @Test
  void aGoodTokenNamesItsUserAndGroups() {
    Identity ada =
        accepted(issuer.claims("ada").claim("groups", List.of("a", "b")).claim("tenant", "acme"));
    assertThat(ada.subjects()).containsExactly("user:ada", "group:a", "group:b");
    assertThat(ada.claims()).containsEntry("sub", "ada").containsEntry("tenant", "acme");
    assertThat(ada.isValidAt("/queries")).isTrue();
  }

  @Test
  void issuerAudienceExpiryAndSubjectAreChecked() {
    long now = Instant.now().getEpochSecond();
    for (JWTClaimsSet.Builder bad :
        List.of(
            issuer.claims("ada").issuer("https://other.example.org"),
            issuer.claims("ada").issuer(null),
            issuer.claims("ada").audience("https://other.example.org/mcp"),
            issuer.claims("ada").audience(RESOURCE + "x"),
            issuer.claims("ada").audience((String) null),
            issuer.claims("ada").claim("exp", now - 600),
            issuer.claims("ada").claim("exp", null),
            issuer.claims("ada").claim("nbf", now + 600),
            issuer.claims(null),
            issuer.claims(""),
            issuer.claims("two\nlines"))) {
      assertFails(issuer.sign(bad), ErrorCode.UNAUTHENTICATED);
    }
  }

  @Test
  void onlyThePublishedAsymmetricKeysSign() throws Exception {
    OctetSequenceKey shared = new OctetSequenceKeyGenerator(256).keyID("shared").generate();
    issuer.alsoPublish(shared);
    JWTClaimsSet claims = issuer.claims("ada").build();
    SignedJWT symmetric =
        new SignedJWT(new JWSHeader.Builder(JWSAlgorithm.HS256).keyID("shared").build(), claims);
    symmetric.sign(new MACSigner(shared));

    assertFails(symmetric.serialize(), ErrorCode.UNAUTHENTICATED);
    assertFails(
        FakeIssuer.sign(issuer.claims("ada"), FakeIssuer.newKey(issuer.keyId())),
        ErrorCode.UNAUTHENTICATED);
    assertThat(tokens.authenticate(new PlainJWT(claims).serialize())).isEmpty();
  }

  @Test
  void aRotatedKeyIsFetchedAndTheOldOneDropped() {
    String old = issuer.token("ada");
    assertThat(tokens.authenticate(old)).isPresent();
    issuer.rotateKey();
    await().ignoreExceptions().until(() -> tokens.authenticate(issuer.token("ada")).isPresent());
    assertFails(old, ErrorCode.UNAUTHENTICATED);
  }

  @Test
  void unknownKeyIdsAreRefusedWithoutAFetchEach() {
    for (int i = 0; i < 30; i++) {
      assertFails(
          FakeIssuer.sign(issuer.claims("ada"), FakeIssuer.newKey("unknown" + i)),
          ErrorCode.UNAUTHENTICATED);
    }
    assertThat(issuer.keyFetches.get()).isBetween(1, 15);
  }

  @Test
  void anUnreachableKeySetIsNotTheCallersFault() {
    issuer.down = true;
    for (int i = 0; i < 5; i++) {
      assertFails(issuer.token("ada"), ErrorCode.UNAVAILABLE);
    }
    issuer.down = false;
    await().ignoreExceptions().until(() -> tokens.authenticate(issuer.token("ada")).isPresent());
  }

  @Test
  void discoveryMustNameTheConfiguredIssuer() {
    tokens = tokens(issuer.url() + "/other", "groups");
    assertFails(
        issuer.sign(issuer.claims("ada").issuer(issuer.url() + "/other")), ErrorCode.UNAVAILABLE);
  }

  @Test
  void onlyTheConfiguredClaimHoldsGroups() {
    tokens = tokens(issuer.url(), "realm_access.roles");
    JWTClaimsSet.Builder claims = issuer.claims("ada").claim("groups", List.of("ignored"));
    assertThat(accepted(claims).claims()).doesNotContainKey("groups");

    Identity nested = accepted(claims.claim("realm_access", Map.of("roles", List.of("staff"))));
    assertThat(nested.subjects()).containsExactly("user:ada", "group:staff");
    assertThat(nested.claims()).containsEntry("groups", List.of("staff"));

    tokens = tokens(issuer.url(), "https://example.org/team");
    assertThat(accepted(claims.claim("https://example.org/team", "one")).subjects())
        .containsExactly("user:ada", "group:one");
  }

  @Test
  void aTokenForOneLibraryIsGoodOnlyAtItsEndpoint() {
    Identity narrow = accepted(issuer.claims("ada").audience(RESOURCE + "/cities"));
    assertThat(List.of("/mcp/cities", "/mcp", "/mcp/other", "/queries"))
        .filteredOn(narrow::isValidAt)
        .containsExactly("/mcp/cities");
  }
}
