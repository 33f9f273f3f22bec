package org.sqlib.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

class SafeDefaultsTest {
  private static SqlibConfiguration shipped(Map<String, String> variables) {
    return ConfigurationFile.read(Prerequisites.checkout().resolve("config.yml"), variables);
  }

  @Test
  void withoutSignInOnlyLoopbackIsAllowed() {
    for (String mode : new String[] {"disabled", "dry-run"}) {
      var open =
          shipped(
              Map.of(
                  "HTTP_HOST",
                  "0.0.0.0",
                  "SQLIB_AUTH_MODE",
                  mode,
                  "SQLIB_ADMIN_KEY",
                  "k".repeat(32)));
      assertThatThrownBy(() -> Listeners.refuseOpenDoor(open))
          .hasMessageContaining("SQLIB_ALLOW_ANYONE_ON_THE_NETWORK");
    }
    var accepted =
        shipped(Map.of("HTTP_HOST", "0.0.0.0", "SQLIB_ALLOW_ANYONE_ON_THE_NETWORK", "true"));
    assertThatCode(() -> Listeners.refuseOpenDoor(accepted)).doesNotThrowAnyException();
    assertThat(TestServer.shared().base().getHost()).isEqualTo("127.0.0.1");
  }

  @Test
  void aMisspeltSettingStopsStartUp() {
    assertThatThrownBy(() -> TestServer.builder().yaml("limits: {runTimeot: 1s}").start())
        .hasMessageContaining("limits.runTimeot");
  }

  @Test
  void aVariableMayHoldAnyCharacter() {
    String password = "a\"b: #c\\ ${HOME}'";

    assertThat(shipped(Map.of("SQLIB_DATABASE_PASSWORD", password)).database().password())
        .isEqualTo(password);
  }

  @Test
  void aForeignHostOrOriginIsRefused() throws IOException {
    TestServer server = TestServer.shared();
    Api api = server.api();

    assertThat(statusLine(server, "rebound.example")).contains("403");
    assertThat(statusLine(server, "localhost:1234")).contains("200");
    for (String origin : new String[] {"http://page.example", "null", "http://127.0.0.1:1"}) {
      api.with("Origin", origin).post("/libraries", Map.of("name", "x")).problem(403);
    }
    api.with("Origin", server.base().toString()).get("/health").expect(200);
  }

  @Test
  void anOperatorCanAllowHostsAndOriginsAndSetLimits() throws IOException {
    try (TestServer server =
        TestServer.builder()
            .env("SQLIB_ALLOWED_HOSTS", "a.example, b.example")
            .env("SQLIB_CORS_ORIGINS", "https://app.example")
            .yaml("limits: {requestSize: 1KiB, graphTriples: 2}")
            .start()) {
      Api api = server.api();
      Api.Reply preflight =
          api.with("Origin", "https://app.example")
              .with("Access-Control-Request-Method", "POST")
              .send("OPTIONS", "/execute", null);
      assertThat(preflight.expect(204).header("Access-Control-Allow-Origin"))
          .isEqualTo("https://app.example");
      assertThat(statusLine(server, "b.example")).contains("200");

      String large = "{\"name\": \"" + "a".repeat(2000) + "\"}";
      var zipped = new ByteArrayOutputStream();
      try (var out = new GZIPOutputStream(zipped)) {
        out.write(large.getBytes(UTF_8));
      }
      assertThat(api.post("/libraries", large).problem(413)).contains("limits.requestSize");
      api.with("Content-Encoding", "gzip").post("/libraries", zipped.toByteArray()).problem(413);
      String graph = api.member("/data-graphs", api.library("Small"), "graph");
      api.with("Content-Type", "text/turtle")
          .post("/data-graphs/" + graph + "/versions", "<a:s> <a:p> 1, 2, 3 .")
          .problem(413);
    }
  }

  private static String statusLine(TestServer server, String host) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.base().getPort())) {
      String request = "GET /health HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8)
          .lines()
          .findFirst()
          .orElseThrow();
    }
  }
}
