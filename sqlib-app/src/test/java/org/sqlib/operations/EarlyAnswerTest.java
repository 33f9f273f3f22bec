package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.operations.Replica.ADMIN_KEY;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** A refusal that is sent before the request has been read must still reach its caller. */
class EarlyAnswerTest {
  private static final String SIGNED_IN = "Authorization: Bearer " + ADMIN_KEY;
  private static final String JSON = "Content-Type: application/json";

  /** More than the buffers of both sockets hold. */
  private static final byte[] BODY = " ".repeat(6 << 20).getBytes(UTF_8);

  private record Refusal(int status, String path, List<String> headers) {}

  private static final List<Refusal> REFUSALS =
      List.of(
          new Refusal(413, "/sparql", List.of(SIGNED_IN, JSON)),
          new Refusal(413, "/mcp", List.of(SIGNED_IN, JSON)),
          new Refusal(413, "/mcp", List.of(SIGNED_IN, JSON, "Connection: close")),
          new Refusal(413, "/sparql", List.of(SIGNED_IN, JSON, "Expect: 100-continue")),
          new Refusal(401, "/mcp", List.of(JSON)),
          new Refusal(401, "/backends/any/sparql", List.of()),
          new Refusal(403, "/sparql", List.of(SIGNED_IN, "Origin: http://elsewhere.example")),
          new Refusal(404, "/nothing", List.of(SIGNED_IN, JSON)),
          new Refusal(415, "/sparql", List.of(SIGNED_IN, "Content-Type: image/png")),
          new Refusal(400, "/a%zz", List.of()),
          new Refusal(400, "/a/%2e%2e//b", List.of()),
          new Refusal(414, "/sparql?" + "x".repeat(100_000), List.of()),
          new Refusal(431, "/sparql", List.of("Cookie: " + "x".repeat(100_000))));

  @ParameterizedTest
  @ValueSource(strings = {"none", "TLSv1.2", "TLSv1.3"})
  void aCallerStillSendingGetsTheRefusal(String tls, @TempDir Path folder) throws Exception {
    Certificate certificate = Certificate.createIn(folder);
    boolean plain = tls.equals("none");
    String connector =
        plain ? "type: http" : certificate.connector() + ", supportedProtocols: [" + tls + "]";
    SocketFactory sockets =
        plain ? SocketFactory.getDefault() : certificate.trust().getSocketFactory();
    try (TestServer server = start(connector)) {
      for (Refusal refusal : REFUSALS) {
        try (Socket socket = sendHead(sockets, server, refusal)) {
          socket.getOutputStream().write(BODY);
          assertRefused(socket, refusal);
        }
      }
      Api api = server.api().through(certificate.client());
      for (int round = 0; round < 3; round++) {
        assertThat(api.bearing(ADMIN_KEY).post("/sparql", BODY).problem(413))
            .contains("requestSize");
        api.bearing(ADMIN_KEY).post("/mcp", BODY).expect(413);
        // These would fail on a connection that was closed without saying so.
        api.bearing(ADMIN_KEY).post("/mcp", " ".repeat(2000)).expect(413);
        api.post("/mcp", "{}").expect(401);
      }
    }
  }

  @Test
  void theRefusalDoesNotWaitForTheBody() throws IOException {
    try (TestServer server = start("type: http, idleTimeout: 1h")) {
      for (Refusal refusal : REFUSALS) {
        try (Socket socket = sendHead(SocketFactory.getDefault(), server, refusal)) {
          assertRefused(socket, refusal);
        }
      }
    }
  }

  @Test
  void aCallerWhoNeverStopsSendingIsCutOff() throws IOException {
    try (TestServer server = start("type: http, idleTimeout: 1s");
        Socket socket = sendHead(SocketFactory.getDefault(), server, REFUSALS.get(0))) {
      long givingUp = System.nanoTime() + Duration.ofSeconds(30).toNanos();
      assertThatThrownBy(
              () -> {
                while (System.nanoTime() < givingUp) {
                  socket.getOutputStream().write(BODY);
                }
              })
          .isInstanceOf(IOException.class);
      server.api().get("/health").expect(200);
    }
  }

  private static TestServer start(String connector) {
    return TestServer.builder()
        .env("SQLIB_AUTH_MODE", "required")
        .env("SQLIB_ADMIN_KEY", ADMIN_KEY)
        .yaml("limits: {requestSize: 1KiB}")
        .yaml(
            "server: {applicationConnectors: [{bindHost: 127.0.0.1, port: 0, %s}]}"
                .formatted(connector))
        .start();
  }

  private static Socket sendHead(SocketFactory sockets, TestServer server, Refusal refusal)
      throws IOException {
    Socket socket = sockets.createSocket(server.base().getHost(), server.base().getPort());
    socket.setSoTimeout(30_000);
    var head = new StringBuilder("POST " + refusal.path() + " HTTP/1.1\r\nHost: 127.0.0.1\r\n");
    refusal.headers().forEach(header -> head.append(header).append("\r\n"));
    head.append("Content-Length: ").append(BODY.length).append("\r\n\r\n");
    socket.getOutputStream().write(head.toString().getBytes(UTF_8));
    return socket;
  }

  private static void assertRefused(Socket socket, Refusal refusal) throws IOException {
    assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
        .startsWith("HTTP/1.1 " + refusal.status())
        .contains("Connection: close", "\"code\":");
  }
}
