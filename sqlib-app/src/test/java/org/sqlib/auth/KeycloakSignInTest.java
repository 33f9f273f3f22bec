package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.mcp.NodePrograms;
import org.sqlib.spi.kit.Prerequisites;

/** The official TypeScript clients, given only a URL, sign in at a real Keycloak. */
@Tag("slow")
class KeycloakSignInTest {
  private static Process keycloak;
  private static String issuer;
  private static String origin;

  @BeforeAll
  static void startKeycloak() throws IOException {
    Path home = unpackedKeycloak();
    int port;
    try (ServerSocket forKeycloak = freePort();
        ServerSocket forSqlib = freePort()) {
      port = forKeycloak.getLocalPort();
      origin = "http://127.0.0.1:" + forSqlib.getLocalPort();
    }
    issuer = "http://127.0.0.1:" + port + "/realms/sqlib";
    try (InputStream realm = KeycloakSignInTest.class.getResourceAsStream("keycloak-realm.json")) {
      Files.writeString(
          Files.createDirectories(home.resolve("data/import")).resolve("sqlib-realm.json"),
          new String(realm.readAllBytes(), StandardCharsets.UTF_8).replace("ORIGIN", origin));
    }
    Path script = home.resolve("bin/kc.sh");
    Path log = home.resolve("keycloak.log");
    script.toFile().setExecutable(true);
    ProcessBuilder command =
        new ProcessBuilder(
                script.toString(),
                "start-dev",
                "--db=dev-mem",
                "--import-realm",
                "--http-host=127.0.0.1",
                "--http-port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
    keycloak = command.start();
    await("Keycloak, whose log is " + log)
        .atMost(Duration.ofMinutes(6))
        .pollInterval(Duration.ofSeconds(1))
        .failFast(() -> !keycloak.isAlive())
        .ignoreExceptions()
        .until(() -> new Api(URI.create(issuer)).get("").status() == 200);
  }

  private static Path unpackedKeycloak() throws IOException {
    Path folder = Prerequisites.checkout().resolve("sqlib-app/target/keycloak");
    Prerequisites.require(Files.isDirectory(folder), "Keycloak is not unpacked: build with -Pslow");
    try (Stream<Path> versions = Files.list(folder)) {
      return versions.findFirst().orElseThrow();
    }
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  @AfterAll
  static void stopKeycloak() throws InterruptedException {
    if (keycloak != null) {
      keycloak.descendants().forEach(ProcessHandle::destroy);
      keycloak.destroy();
      keycloak.waitFor();
    }
  }

  @ParameterizedTest(name = "through the proxy: {0}")
  @ValueSource(booleans = {false, true})
  void signsInRefreshesAndSeesWhatItsGroupWasGranted(boolean proxied) throws Exception {
    TestServer.Builder settings =
        TestServer.builder()
            .env("HTTP_PORT", String.valueOf(URI.create(origin).getPort()))
            .env("SQLIB_AUTH_MODE", "required")
            .env("SQLIB_ADMIN_KEY", Site.ADMIN_KEY)
            .env("SQLIB_AUTH_ISSUER", issuer)
            .env("SQLIB_AUTH_RESOURCE", origin + "/mcp");
    if (proxied) {
      settings
          .env("MCP_OAUTH_CLIENT_ID", "sqlib-proxy")
          .env("MCP_OAUTH_CLIENT_SECRET", "the-proxy-secret")
          .env("SECRET_KEY", Secrets.random());
    }
    try (TestServer server = settings.start()) {
      Api admin = server.api().bearing(Site.ADMIN_KEY);
      admin.library("hidden");
      String granted = admin.create("/libraries", Map.of("name", "granted", "slug", "granted"));
      admin.create(
          "/grants",
          Map.of(
              "subject",
              "group:analysts",
              "libraryId",
              granted,
              "rights",
              List.of("read", "execute")));

      for (String revision : List.of("2025-11-25", "2026-07-28")) {
        JsonNode seen = signIn(origin + "/mcp", revision);
        assertThat(seen.get("startedAt").asText()).startsWith(proxied ? origin : issuer);
        assertThat(seen.get("askedForConsent").asBoolean()).isEqualTo(proxied);
        assertThat(seen.get("libraries")).hasToString("[\"granted\"]");
        assertThat(signIn(origin + "/mcp/granted", revision).get("libraries")).isEmpty();
      }
    }
  }

  private static JsonNode signIn(String url, String revision) throws Exception {
    return Json.parse(NodePrograms.run("sign-in.js", List.of(url, revision), Map.of()));
  }
}
