package org.sqlib.auth.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.TestServer;
import org.sqlib.auth.FakeIssuer;
import org.sqlib.auth.Secrets;
import org.sqlib.auth.Site;

/** The steps of each flow alternate between two replicas. No redirect is followed. */
class OAuthProxyTest {
  private static final String REDIRECT = "http://127.0.0.1:7777/back?app=1";
  private static final String STATE = "a b&c=\"d\"";

  private static FakeIssuer issuer;
  private static TestServer first;
  private static TestServer second;

  private final String verifier = Secrets.random();
  private final String clientId =
      register("<b>Agent</b>", "http://127.0.0.1/back?app=1")
          .expect(201)
          .json()
          .get("client_id")
          .asText();
  private final Map<String, String> request =
      new HashMap<>(
          Map.of(
              "client_id",
              clientId,
              "redirect_uri",
              REDIRECT,
              "response_type",
              "code",
              "state",
              STATE,
              "scope",
              "everything",
              "code_challenge",
              Secrets.fingerprint(verifier),
              "code_challenge_method",
              "S256",
              "resource",
              Site.RESOURCE));
  private final JWTClaimsSet.Builder user = issuer.claims("ada").claim("groups", List.of("staff"));

  @BeforeAll
  static void start() {
    issuer = new FakeIssuer(Site.RESOURCE);
    first =
        Site.settings(issuer)
            .env("MCP_OAUTH_CLIENT_ID", FakeIssuer.CLIENT_ID)
            .env("MCP_OAUTH_CLIENT_SECRET", FakeIssuer.CLIENT_SECRET)
            .env("SECRET_KEY", Secrets.random())
            .start();
    second = first.replica();
  }

  @AfterAll
  static void stop() {
    first.close();
    second.close();
    issuer.close();
  }

  private static Reply register(String name, String redirectUri) {
    return second
        .api()
        .post(
            "/oauth/register", Map.of("client_name", name, "redirect_uris", List.of(redirectUri)));
  }

  private static String encoded(Map<String, String> values) {
    Map<String, List<String>> lists = new HashMap<>();
    values.forEach((name, value) -> lists.put(name, List.of(value)));
    return URLUtils.serializeParameters(lists);
  }

  private static Reply postForm(Api api, String path, Map<String, String> form) {
    return api.with("Content-Type", "application/x-www-form-urlencoded").post(path, encoded(form));
  }

  private static String cookieOf(Reply reply) {
    return reply.header("Set-Cookie").split(";")[0];
  }

  private static URI locationOf(Reply reply) {
    return URI.create(reply.expect(303).header("Location"));
  }

  private static Map<String, List<String>> queryOf(Reply redirect) {
    return URLUtils.parseParameters(locationOf(redirect).getRawQuery());
  }

  private Reply consentPage() {
    return first.api().get("/oauth/authorize?" + encoded(request));
  }

  private static Reply decide(Reply page, String cookie, String decision) {
    String consent =
        page.expect(200).text().replaceFirst("(?s).*name=\"consent\" value=\"([^\"]+).*", "$1");
    Api browser = second.api().with("Cookie", cookie).with("Origin", Site.ORIGIN);
    return postForm(browser, "/oauth/authorize", Map.of("consent", consent, "decision", decision));
  }

  private Reply approve() {
    Reply page = consentPage();
    return decide(page, cookieOf(page), "allow");
  }

  private static Reply callback(String cookie, String query) {
    return first.api().with("Cookie", cookie).get("/oauth/callback?" + query);
  }

  private Map<String, String> codeGrant() {
    Reply approval = approve();
    Reply back = callback(cookieOf(approval), issuer.signIn(locationOf(approval), user));
    return new HashMap<>(
        Map.of(
            "grant_type",
            "authorization_code",
            "code",
            queryOf(back).get("code").get(0),
            "client_id",
            clientId,
            "code_verifier",
            verifier,
            "redirect_uri",
            REDIRECT,
            "resource",
            request.get("resource")));
  }

  private Map<String, String> refreshGrant(JsonNode tokens) {
    return Map.of(
        "grant_type",
        "refresh_token",
        "client_id",
        clientId,
        "refresh_token",
        tokens.get("refresh_token").asText());
  }

  private static Reply token(Map<String, String> form) {
    return postForm(second.api(), "/oauth/token", form);
  }

  private static Api holderOf(JsonNode tokens) {
    return first.api().bearing(tokens.get("access_token").asText());
  }

  private static void assertRefused(
      Map<String, String> form, String name, String value, String error) {
    Map<String, String> changed = new HashMap<>(form);
    changed.put(name, value);
    assertThat(token(changed).expect(400).json().get("error").asText()).as(name).isEqualTo(error);
  }

  @Test
  void theMetadataLeadsToTheProxy() {
    JsonNode resource = first.api().get("/.well-known/oauth-protected-resource/mcp").json();
    JsonNode server = first.api().get("/.well-known/oauth-authorization-server").json();
    assertThat(resource.at("/authorization_servers/0")).isEqualTo(server.get("issuer"));
    assertThat(server.get("token_endpoint").asText()).isEqualTo(Site.ORIGIN + "/oauth/token");
    assertThat(server.get("code_challenge_methods_supported")).hasToString("[\"S256\"]");
    assertThat(server.get("client_id_metadata_document_supported").asBoolean()).isTrue();
  }

  @Test
  void aFlowSignsInAndRefreshesAndNothingInItWorksTwice() {
    Map<String, String> grant = codeGrant();
    Reply issued = token(grant).expect(200);
    assertThat(issued.header("Cache-Control")).isEqualTo("no-store");
    JsonNode me = holderOf(issued.json()).get("/me").expect(200).json();
    assertThat(me.get("subject").asText()).isEqualTo("user:ada");
    assertThat(me.at("/claims/groups/0").asText()).isEqualTo("staff");
    assertRefused(grant, "client_id", clientId, "invalid_grant");

    Map<String, String> refresh = refreshGrant(issued.json());
    JsonNode renewed = token(refresh).expect(200).json();
    holderOf(renewed).get("/me").expect(200);
    assertRefused(refresh, "client_id", clientId, "invalid_grant");
    token(refreshGrant(renewed)).expect(200);
  }

  @Test
  void theConsentPageSaysWhoAsksAndCannotBeFramed() {
    Reply page = consentPage().expect(200);
    assertThat(page.text())
        .contains("&lt;b&gt;Agent&lt;/b&gt;", REDIRECT, "openid", "a program on this computer")
        .doesNotContain("<b>");
    assertThat(page.header("Content-Security-Policy")).contains("frame-ancestors 'none'");
    assertThat(page.header("Set-Cookie"))
        .startsWith("__Host-sqlib-browser=")
        .contains("Secure", "HttpOnly", "SameSite=Lax");
  }

  @Test
  void theProviderIsAskedOnlyForWhatTheOperatorChose() {
    Reply approval = approve();
    assertThat(locationOf(approval).toString()).startsWith(issuer.url() + "/authorize?");
    assertThat(queryOf(approval))
        .containsEntry("client_id", List.of(FakeIssuer.CLIENT_ID))
        .containsEntry("scope", List.of("openid"))
        .containsEntry("resource", List.of(Site.RESOURCE))
        .containsEntry("redirect_uri", List.of(Site.ORIGIN + "/oauth/callback"));
  }

  @Test
  void consentCountsOnlyInTheBrowserThatWasAsked() {
    Reply page = consentPage();
    decide(page, "none=1", "allow").expect(400);
    decide(page, cookieOf(consentPage()), "allow").expect(400);

    Reply approval = decide(page, cookieOf(page), "allow");
    String answer = issuer.signIn(locationOf(approval), user);
    callback(cookieOf(page), answer).expect(400);
    callback(cookieOf(approve()), answer).expect(400);
    callback(cookieOf(approval), answer.replace("iss=", "iss=other")).expect(400);
    callback(cookieOf(approval), answer.replace("iss=", "other=")).expect(400);

    Reply back = callback(cookieOf(approval), answer);
    assertThat(locationOf(back).toString()).startsWith(REDIRECT + "&code=");
    assertThat(queryOf(back))
        .containsEntry("state", List.of(STATE))
        .containsEntry("iss", List.of(Site.ORIGIN));
    assertThat(back.header("Set-Cookie")).contains("Max-Age=0");
  }

  @Test
  void aDenialHereOrAtTheProviderGoesBackToTheClient() {
    Reply page = consentPage();
    Reply approval = approve();
    String denial = issuer.signIn(locationOf(approval), user) + "&error=access_denied";
    for (Reply back :
        List.of(decide(page, cookieOf(page), "deny"), callback(cookieOf(approval), denial))) {
      assertThat(queryOf(back))
          .containsEntry("error", List.of("access_denied"))
          .containsEntry("state", List.of(STATE))
          .doesNotContainKey("code");
    }
  }

  @Test
  void theLargestRequestStillFitsInACookie() {
    String redirect = "https://app.test/" + "r".repeat(483);
    request.put("client_id", register("Agent", redirect).json().get("client_id").asText());
    request.put("redirect_uri", redirect);
    request.put("state", "\"".repeat(Authorization.MAX_STATE_LENGTH));
    request.put("resource", Site.RESOURCE + "/" + "s".repeat(100));
    assertThat(cookieOf(approve()).length()).isLessThan(4096);
  }

  @ParameterizedTest
  @CsvSource({
    "client_id, unknown, invalid_client",
    "redirect_uri, http://127.0.0.1:7777/elsewhere, invalid_request",
    "redirect_uri, '', invalid_request",
    "response_type, token, unsupported_response_type",
    "code_challenge, '', invalid_request",
    "code_challenge_method, plain, invalid_request",
    "code_challenge_method, '', invalid_request",
    "resource, https://other.test/mcp, invalid_target",
    "resource, https://sqlib.test.other.test/mcp, invalid_target"
  })
  void aBadRequestIsShownAndRedirectsNowhere(String name, String value, String error) {
    request.put(name, value);
    Reply page = consentPage().expect(400);
    assertThat(page.text()).contains(error).doesNotContain("<form");
    assertThat(page.header("Location")).isNull();
  }

  @Test
  void registrationTakesOnlyProtectedRedirects() {
    for (String uri :
        List.of("http://app.test/back", "app://back", "https://app.test/#x", "/back")) {
      assertThat(register("Agent", uri).expect(400).text()).contains("invalid_redirect_uri");
    }
    for (String body : List.of("", "[]", "{", "{\"redirect_uris\":[{}]}", " ".repeat(40_000))) {
      assertThat(first.api().post("/oauth/register", body).expect(400).json().has("error"))
          .isTrue();
    }
  }

  @Test
  void aCodeAndARefreshTokenAreBoundToTheirRequest() {
    String otherClient = register("Other", REDIRECT).json().get("client_id").asText();
    Map<String, String> grant = codeGrant();
    assertRefused(grant, "code_verifier", Secrets.random(), "invalid_grant");
    assertRefused(grant, "code_verifier", "", "invalid_request");
    assertRefused(grant, "client_id", otherClient, "invalid_grant");
    assertRefused(grant, "client_id", "unknown", "invalid_client");
    assertRefused(grant, "redirect_uri", "http://127.0.0.1:8888/back?app=1", "invalid_grant");
    assertRefused(grant, "resource", Site.RESOURCE + "/cities", "invalid_target");
    assertRefused(grant, "grant_type", "password", "unsupported_grant_type");

    JsonNode tokens = token(grant).expect(200).json();
    assertRefused(refreshGrant(tokens), "client_id", otherClient, "invalid_grant");
    assertRefused(
        refreshGrant(tokens),
        "refresh_token",
        tokens.get("access_token").asText(),
        "invalid_grant");
    for (String notAToken :
        List.of(clientId, grant.get("code"), tokens.get("refresh_token").asText())) {
      first.api().bearing(notAToken).get("/me").problem(401);
    }
  }

  @Test
  void tokensForOneLibrarysEndpointReachNothingElse() {
    request.put("resource", Site.RESOURCE + "/cities");
    JsonNode tokens = token(codeGrant()).expect(200).json();
    assertRefused(refreshGrant(tokens), "resource", Site.RESOURCE, "invalid_target");
    Api holder = holderOf(token(refreshGrant(tokens)).expect(200).json());
    assertThat(holder.post("/mcp/cities", Map.of()).status()).isNotEqualTo(401);
    for (String path : List.of("/mcp", "/mcp/other", "/libraries", "/mcp/cities/../../libraries")) {
      holder.post(path, Map.of()).problem(401);
    }
  }

  @Test
  void theProvidersTokenMustBeMeantForThisServer() {
    user.audience("https://other.test");
    assertThat(token(codeGrant()).expect(502).json().get("error").asText())
        .isEqualTo("server_error");
  }
}
