package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.TestServer;
import org.sqlib.auth.Site.Library;

class SignInTest {
  private static final String METADATA = "/.well-known/oauth-protected-resource";

  private final Site site = Site.shared();
  private final Api anonymous = site.server.api();

  @Test
  void aChallengeLeadsToTheMetadataOfItsEndpoint() {
    for (String endpoint : List.of("/mcp", "/mcp/" + site.library().slug(), "/mcp/no-such")) {
      Reply refusal = anonymous.post(endpoint, Map.of());
      refusal.problem(401);
      assertThat(refusal.header("WWW-Authenticate"))
          .isEqualTo("Bearer resource_metadata=\"" + Site.ORIGIN + METADATA + endpoint + "\"");
      JsonNode metadata = anonymous.get(METADATA + endpoint).expect(200).json();
      assertThat(metadata.get("resource").asText()).isEqualTo(Site.ORIGIN + endpoint);
      assertThat(metadata.at("/authorization_servers/0").asText()).isEqualTo(site.issuer.url());
    }
    anonymous.get(METADATA).expect(200);
    anonymous.get(METADATA + "/queries").problem(404);
    anonymous.get("/.well-known/oauth-authorization-server").problem(404);
  }

  @Test
  void onlyABearerHeaderSignsIn() {
    String token = site.issuer.token("ada");
    assertThat(anonymous.bearing(token).get("/me").json().get("subject").asText())
        .isEqualTo("user:ada");
    anonymous.with("Authorization", "bearer " + token).get("/me").expect(200);
    anonymous.get("/me?access_token=" + token).problem(401);
    anonymous.with("Authorization", "Basic " + token).get("/me").problem(401);
    for (String bad :
        List.of(
            "x",
            "a.b.c",
            "e30.e30.e30",
            "bnVsbA.e30.e30",
            token.replaceFirst("\\..*\\.", ".bnVsbA."),
            "....",
            "sqlib_x",
            token + "x")) {
      Reply refusal = anonymous.bearing(bad).get("/me");
      refusal.problem(401);
      assertThat(refusal.header("WWW-Authenticate")).endsWith("error=\"invalid_token\"");
    }
  }

  @Test
  void aTokenThatWasAcceptedStillExpires() {
    long expiry = Instant.now().getEpochSecond() + 4;
    Api ada = anonymous.bearing(site.issuer.sign(site.issuer.claims("ada").claim("exp", expiry)));
    ada.get("/me").expect(200);
    await().until(() -> Instant.now().getEpochSecond() >= expiry);
    ada.get("/me").problem(401);
  }

  @Test
  void anAdminGroupMakesAnAdministrator() {
    site.user(Map.of("groups", List.of("operators"))).api().get("/keys").expect(200);
    site.user(Map.of("groups", List.of("others"))).api().get("/keys").problem(403);
    anonymous.bearing(site.issuer.token("operators")).get("/keys").problem(403);
  }

  @Test
  void aMissingIssuerOrAudienceStopsTheStart() {
    assertThatThrownBy(() -> Site.settings(site.issuer).env("SQLIB_AUTH_RESOURCE", "").start())
        .hasMessageContaining("SQLIB_AUTH_RESOURCE");
    assertThatThrownBy(() -> Site.settings(site.issuer).env("SQLIB_AUTH_ISSUER", "").start())
        .hasMessageContaining("SQLIB_AUTH_ISSUER");
  }

  @Test
  void whileTheProviderIsDownTokensGet503AndKeysWork() {
    try (FakeIssuer issuer = new FakeIssuer(Site.RESOURCE)) {
      issuer.down = true;
      try (TestServer server = Site.settings(issuer).start()) {
        Reply reply = server.api().bearing(issuer.token("ada")).get("/libraries");
        reply.problem(503);
        assertThat(reply.header("Retry-After")).isNotNull();
        server.api().bearing(Site.ADMIN_KEY).get("/libraries").expect(200);
      }
    }
  }

  @Test
  void theAdminKeyAloneRunsASiteAndEachKeyHasItsOwnRateLimit() {
    try (TestServer server =
        TestServer.builder()
            .env("SQLIB_AUTH_MODE", "required")
            .env("SQLIB_ADMIN_KEY", Site.ADMIN_KEY)
            .env("SQLIB_RATE_LIMIT", "2")
            .start()) {
      assertThat(server.api().get("/me").expect(401).header("WWW-Authenticate"))
          .isEqualTo("Bearer realm=\"sqlib\"");
      Api admin = server.api().bearing(Site.ADMIN_KEY);
      for (String name : List.of("first", "second", "third")) {
        Api key =
            admin.bearing(admin.post("/keys", Map.of("name", name)).json().get("secret").asText());
        key.get("/me").expect(200);
        key.get("/libraries").expect(200);
        key.post("/mcp", Map.of()).problem(429);
        assertThat(Integer.parseInt(key.get("/me").expect(429).header("Retry-After")))
            .isBetween(1, 30);
      }
    }
  }

  @Test
  void aDryRunLogsWhatItWouldDenyAndAllowsIt() {
    try (TestServer server = Site.settings(site.issuer).env("SQLIB_AUTH_MODE", "dry-run").start()) {
      ListAppender<ILoggingEvent> log = new ListAppender<>();
      log.start();
      Logger logger = (Logger) LoggerFactory.getLogger(DryRun.class);
      logger.addAppender(log);
      Library library = Site.library(server.api().bearing(Site.ADMIN_KEY), "people");
      assertThat(log.list).isEmpty();

      String token = site.issuer.token("ada");
      for (Api caller : List.of(server.api(), server.api().bearing(token))) {
        assertThat(caller.post("/execute", Map.of("targetId", library.query())).column("name"))
            .containsExactly("Ada", "Bob");
      }
      logger.detachAppender(log);
      assertThat(log.list)
          .extracting(ILoggingEvent::getFormattedMessage)
          .anyMatch(line -> line.startsWith("Would deny anonymous: POST /execute"))
          .contains("Would deny user:ada: execute on " + library.id())
          .noneMatch(line -> line.contains(token));
    }
  }

  @Test
  void whileAuthIsDisabledEveryoneIsTheOneAdministrator() {
    JsonNode me = TestServer.shared().api().bearing("ignored").get("/me").expect(200).json();
    assertThat(me.get("subject").asText()).isEqualTo("local");
    assertThat(me.get("administrator").asBoolean()).isTrue();
  }
}
