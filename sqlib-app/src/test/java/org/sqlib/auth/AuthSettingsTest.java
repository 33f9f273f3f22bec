package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dropwizard.jackson.Jackson;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.json.Json;

class AuthSettingsTest {
  private static final Map<String, String> FULL =
      Map.of(
          "mode", "required",
          "adminKey", "hush".repeat(8),
          "issuer", "https://id.example.org/realms/a",
          "resource", "https://sqlib.example.org/mcp",
          "proxyClientId", "sqlib",
          "proxyClientSecret", "hush",
          "secretKey", "hush".repeat(9));

  static AuthSettings read(Map<String, String> section) {
    return Jackson.newObjectMapper().convertValue(section, AuthSettings.class);
  }

  @Test
  void blankSettingsLeaveAuthDisabled() {
    AuthSettings settings = read(Map.of("mode", "", "issuer", " ", "adminKey", ""));
    assertThat(settings.mode()).isEqualTo(AuthMode.DISABLED);
    assertThat(settings.enforced()).isFalse();
    assertThat(settings.oidc()).isNull();
  }

  @Test
  void theAdminKeyAloneIsEnough() {
    assertThat(read(Map.of("mode", "required", "adminKey", "k".repeat(32))).enforced()).isTrue();
    assertThat(read(Map.of("mode", "dry-run", "adminKey", "k".repeat(32))).enforced()).isFalse();
    assertThatThrownBy(() -> read(Map.of("mode", "required")))
        .hasMessageContaining("nobody could sign in");
  }

  @ParameterizedTest
  @CsvSource({
    "issuer, '', SQLIB_AUTH_ISSUER",
    "issuer, http://id.example.org, https",
    "resource, '', SQLIB_AUTH_RESOURCE",
    "resource, https://sqlib.example.org, public URL of /mcp",
    "resource, http://sqlib.example.org/mcp, public URL of /mcp",
    "adminKey, short, at least 32",
    "secretKey, '', SECRET_KEY",
    "secretKey, short, at least 32",
    "proxyClientId, '', MCP_OAUTH_CLIENT_ID",
    "proxyClientSecret, '', MCP_OAUTH_CLIENT_SECRET",
    "mode, on, 'disabled, dry-run or required'",
    "requestsPerMinute, -1, requestsPerMinute"
  })
  void aBadSettingIsNamed(String name, String value, String message) {
    Map<String, String> section = new HashMap<>(FULL);
    section.put(name, value);
    assertThatThrownBy(() -> read(section)).hasMessageContaining(message);
  }

  @Test
  void secretsAreNeverPrinted() {
    AuthSettings settings = read(FULL);
    assertThat(settings.toString()).contains("[redacted]").doesNotContain("hush");
    assertThat(Json.write(settings)).contains("[redacted]").doesNotContain("hush");
  }
}
