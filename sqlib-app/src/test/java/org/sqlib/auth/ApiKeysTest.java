package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.auth.Site.Library;

class ApiKeysTest {
  private final Site site = Site.shared();

  private JsonNode issue(Map<String, Object> request) {
    return site.admin.post("/keys", request).expect(201).json();
  }

  private Api holderOf(JsonNode key) {
    return site.admin.bearing(key.get("secret").asText());
  }

  @Test
  void aSecretIsShownOnceAndNeverStored() {
    JsonNode key = issue(Map.of("name", "reports"));
    String secret = key.get("secret").asText();
    assertThat(holderOf(key).get("/me").json().get("subject")).isEqualTo(key.get("subject"));
    assertThat(
            Duration.between(Instant.now(), Instant.parse(key.get("expiresAt").asText())).toDays())
        .isEqualTo(89);

    for (String path : List.of("/keys?limit=200", "/keys/" + key.get("id").asText(), "/audit")) {
      assertThat(site.admin.get(path).expect(200).text())
          .contains("reports")
          .doesNotContain(secret);
    }
    String stored =
        site.server
            .services()
            .store
            .read(
                handle ->
                    handle
                        .select(
                            "SELECT k::text || encode(digest, 'escape') FROM api_key k WHERE id = ?",
                            key.get("id").asText())
                        .mapTo(String.class)
                        .one());
    assertThat(stored).contains(Secrets.digest(secret).toString()).doesNotContain(secret);
  }

  @Test
  void aKeyHoldsItsOwnGrantsAndItsGroupsUntilItIsRevoked() {
    Library own = site.library();
    Library groups = site.library();
    JsonNode key = issue(Map.of("name", "app", "claims", Map.of("groups", List.of("apps"))));
    String subject = key.get("subject").asText();
    Api app = holderOf(key);
    app.get("/libraries/" + own.id()).problem(404);
    site.grant(subject, own, "read");
    site.grant("group:apps", groups, "read");
    assertThat(app.get("/libraries").json().findValuesAsText("id"))
        .containsOnly(own.id(), groups.id());

    String path = "/keys/" + key.get("id").asText();
    site.admin.delete(path).expect(204);
    app.get("/libraries").problem(401);
    assertThat(site.admin.get(path).json().has("revokedAt")).isTrue();
    assertThat(site.admin.get("/grants?subject=" + subject).json().get("items")).isEmpty();
    site.admin
        .post(
            "/grants", Map.of("subject", subject, "libraryId", own.id(), "rights", List.of("read")))
        .problem(400);
  }

  @Test
  void aKeyThatWasAcceptedStillExpires() {
    Instant expiry = Instant.now().plusSeconds(3);
    Api app = holderOf(issue(Map.of("name", "brief", "expiresAt", expiry)));
    app.get("/me").expect(200);
    await().until(() -> Instant.now().isAfter(expiry));
    app.get("/me").problem(401);
  }

  @Test
  void aBadRequestNamesItsField() {
    Map.<String, Map<String, Object>>of(
            "'name'", Map.of("name", " "),
            "'expiresAt'", Map.of("name", "k", "expiresAt", Instant.EPOCH),
            "'sub'", Map.of("name", "k", "claims", Map.of("sub", "ada")),
            "'claims.groups'", Map.of("name", "k", "claims", Map.of("groups", List.of(1))))
        .forEach(
            (field, request) ->
                assertThat(site.admin.post("/keys", request).problem(400)).contains(field));
  }
}
