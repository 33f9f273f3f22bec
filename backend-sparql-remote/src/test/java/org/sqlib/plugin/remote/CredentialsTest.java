package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.sqlib.spi.ErrorCode.BACKEND_FAILED;
import static org.sqlib.spi.ErrorCode.INVALID_INPUT;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.plugin.remote.Credential.Basic;
import org.sqlib.plugin.remote.Credential.ClientCredentials;
import org.sqlib.plugin.remote.Credential.Header;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.KitContext;
import org.sqlib.spi.kit.servers.StubEndpoint;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;
import org.sqlib.spi.kit.servers.StubExchange;

class CredentialsTest extends StubbedTest {
  private static final String SECRET = "s3cret-value";

  private final StubEndpoint other = new StubEndpoint();
  private final List<String> scope = List.of(stub.url("/db"));
  private final Credential bearer = new Credential(scope, null, SECRET, null, null);
  private final Credential basic =
      new Credential(scope, new Basic("ann", SECRET), null, null, null);
  private final Credential header =
      new Credential(scope, null, null, new Header("X-Key", SECRET), null);
  private final Credential oauth =
      new Credential(
          scope,
          null,
          null,
          null,
          new ClientCredentials(other.url("/token"), "app", SECRET, "read"));

  @AfterEach
  void stopOther() throws IOException {
    other.close();
  }

  @Test
  void eachKindSignsTheFirstRequest() {
    stub.plays(ONE_ROW);
    Kit.select(signedWith(basic, null), SELECT);
    assertThat(authorization(stub)).isEqualTo("Basic YW5uOnMzY3JldC12YWx1ZQ==");
    Kit.update(signedWith(bearer, null), UPDATE);
    assertThat(authorization(stub)).isEqualTo("Bearer " + SECRET);
    Kit.select(signedWith(header, null), SELECT);
    assertThat(stub.lastRequest().headers()).containsEntry("X-Key", SECRET);
    assertThat(stub.requests()).hasSize(3);
  }

  @Test
  void anAccessTokenIsKeptUntilItIsRefused() {
    other.plays(token("one", 3600), token("two", 3600));
    stub.plays(ONE_ROW, ONE_ROW, status(401, "Expired"), ONE_ROW);
    Backend backend = signedWith(oauth, null);
    for (int call = 0; call < 3; call++) {
      Kit.select(backend, SELECT);
    }
    assertThat(stub.requests())
        .extracting(sent -> sent.headers().get("Authorization"))
        .containsExactly("Bearer one", "Bearer one", "Bearer one", "Bearer two");
    assertThat(other.lastRequest().body()).isEqualTo("grant_type=client_credentials&scope=read");
    assertThat(authorization(other)).isEqualTo("Basic YXBwOnMzY3JldC12YWx1ZQ==");
  }

  @Test
  void anExpiredTokenIsRenewedBeforeUse() {
    other.plays(token("one", 0), token("two", 0));
    stub.plays(status(204, ""));
    Backend backend = signedWith(oauth, null);
    Kit.update(backend, UPDATE);
    Kit.update(backend, UPDATE);
    assertThat(authorization(stub)).isEqualTo("Bearer two");
  }

  @Test
  void nothingThatAnIssuerSaysIsQuoted() {
    for (Script issuer :
        List.of(
            status(400, SECRET),
            status(200, SECRET),
            status(307, "", "Location: " + stub.url("/db")))) {
      other.plays(issuer);
      Backend backend = signedWith(oauth, null);
      assertHidesSecret(Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT)));
    }
    assertThat(stub.requests()).isEmpty();
  }

  @Test
  void aSecretThatTheServerEchoesIsHidden() {
    other.plays(token(SECRET + "-token", 3600));
    for (Credential credential : List.of(basic, bearer, header, oauth)) {
      for (int status : List.of(403, 200)) {
        stub.plays(e -> e.send(status, StubExchange.JSON, "Refused " + e.request().headers()));
        Backend backend = signedWith(credential, null);
        SqlibException error = Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT));
        assertHidesSecret(error);
        assertThat(error.detail()).contains("[secret]").doesNotContain("YW5u");
      }
    }
    assertThat(
            List.of(basic, bearer, header, oauth, basic.basic(), header.header(), oauth.oauth())
                .toString())
        .doesNotContain(SECRET);
  }

  @Test
  void aRedirectToAnotherServerIsFollowedOnlyIfAllowedAndWithoutTheCredential() {
    stub.plays(status(307, "", "Location: " + other.url("/db")));
    other.plays(ONE_ROW);
    for (List<String> hosts : Arrays.asList(null, List.of("127.0.0.1:" + stub.port()))) {
      Backend backend = signedWith(header, hosts);
      assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT)))
          .hasMessageContaining("not followed");
    }
    assertThat(other.requests()).isEmpty();
    Kit.select(signedWith(header, List.of("127.0.0.1")), SELECT);
    assertThat(other.lastRequest().headers()).doesNotContainKey("X-Key");
  }

  @ParameterizedTest
  @CsvSource({"/db/next, true", "/elsewhere, false", "/db/%2e%2e/elsewhere, false"})
  void onOneServerTheCredentialFollowsOnlyWithinItsUrls(String location, boolean signed) {
    stub.plays(status(308, "", "Location: " + location), ONE_ROW);
    Kit.select(signedWith(bearer, null), SELECT);
    assertThat(stub.lastRequest().headers().containsKey("Authorization")).isEqualTo(signed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/db2",
        "/db/../x",
        "/db/%2E%2E/x",
        "/db/..;/x",
        "/db/..%5Cx",
        "/db/%252e%252e"
      })
  void aBackendCannotTakeTheCredentialOutsideItsUrls(String path) {
    assertRefused(new Settings(stub.url(path), null, "main", null), operator(bearer, null));
    assertRefused(
        new Settings(stub.url("/db"), stub.url(path), "main", null), operator(bearer, null));
  }

  @Test
  void aBackendCannotTakeTheCredentialToAnotherOrigin() {
    for (String url : List.of(other.url("/db"), stub.url("/db").replace("http:", "https:"))) {
      assertRefused(new Settings(url, null, "main", null), operator(bearer, null));
    }
  }

  @Test
  void aSecretPastedIntoTheSettingsIsRefusedWithoutBeingRepeated() {
    assertRefused(new Settings(stub.url("/db"), null, SECRET, null), operator(bearer, null));
    String withPassword = stub.url("/db").replace("//", "//ann:" + SECRET + "@");
    assertRefused(new Settings(withPassword, null, null, null), OperatorSettings.NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "store/sparql", "file:///data", "http://", "http://a b/", "http://a:x/"})
  void anEndpointIsAnHttpUrl(String url) {
    assertRefused(new Settings(url, null, null, null), OperatorSettings.NONE);
  }

  @ParameterizedTest
  @CsvSource({
    "a.example, A.Example, true",
    "a.example, a.example.net, false",
    "*.example, my_store.example:8890, true",
    "*.a.example, nota.example, false",
    "a.example:80, a.example, true",
    "a.example:80, a.example:81, false",
    "[::1], [::1]:7878, true"
  })
  void allowedHostsAreMatchedWhole(String pattern, String authority, boolean allowed) {
    Settings settings = new Settings("http://" + authority + "/", null, null, null);
    var context = KitContext.withSettings("remote", operator(bearer, List.of(pattern)));
    Throwable refusal = catchThrowable(() -> new RemoteProvider().check(settings, context));
    assertThat(refusal == null).as("%s", refusal).isEqualTo(allowed);
  }

  @Test
  void aCredentialIsOneKindOnOneLineWithSomewhereToGo() {
    Kit.assertFails(INVALID_INPUT, () -> new Credential(scope, basic.basic(), SECRET, null, null));
    Kit.assertFails(INVALID_INPUT, () -> new Credential(List.of(), null, SECRET, null, null));
    assertHidesSecret(
        Kit.assertFails(
            INVALID_INPUT, () -> new Credential(scope, null, SECRET + "\n", null, null)));
  }

  private Backend signedWith(Credential credential, List<String> allowedHosts) {
    return open(
        new Settings(stub.url("/db"), stub.url("/db/update"), "main", null),
        operator(credential, allowedHosts));
  }

  private static OperatorSettings operator(Credential credential, List<String> allowedHosts) {
    return new OperatorSettings(Map.of("main", credential), allowedHosts, null, null, null);
  }

  private static void assertRefused(Settings settings, OperatorSettings operator) {
    var context = KitContext.withSettings("remote", operator);
    assertHidesSecret(
        Kit.assertFails(INVALID_INPUT, () -> new RemoteProvider().check(settings, context)));
    Kit.assertFails(INVALID_INPUT, () -> new RemoteProvider().open(settings, context));
  }

  private static void assertHidesSecret(SqlibException error) {
    assertThat(error).hasMessageNotContaining(SECRET).hasNoCause();
  }

  private static String authorization(StubEndpoint server) {
    return server.lastRequest().headers().get("Authorization");
  }

  private static Script token(String value, int seconds) {
    return ok(
        "application/json",
        "{\"access_token\":\"%s\",\"expires_in\":%d}".formatted(value, seconds));
  }
}
