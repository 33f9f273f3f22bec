package org.sqlib.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import javax.net.SocketFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** Where the connection closes after the answer anyway, a broken result must not look whole. */
class LastAnswerTest {
  private static final String LAST_CHUNK = "\r\n0\r\n\r\n";
  private static final String TOO_MANY = "SELECT * { ?a ?b ?c . ?d ?e ?f }";
  private static final String FEW_ENOUGH = TOO_MANY + " LIMIT 5000";

  private TestServer server;
  private SocketFactory sockets;
  private String backend;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBrokenResultDiffersFromAWholeOne(boolean tls, @TempDir Path folder) throws Exception {
    Certificate certificate = Certificate.createIn(folder);
    sockets = tls ? certificate.trust().getSocketFactory() : SocketFactory.getDefault();
    try (TestServer started =
        TestServer.builder()
            .yaml("limits: {resultRows: 5000}")
            .yaml(
                "server: {applicationConnectors: [{bindHost: 127.0.0.1, port: 0, %s}]}"
                    .formatted(tls ? certificate.connector() : "type: http"))
            .start()) {
      server = started;
      Api api = server.api().through(certificate.client());
      String numbers = UnderPressure.lines(100, "<urn:n:%1$s> <urn:x:is> %1$s .");
      backend = api.memoryBackend(api.dataGraph(api.library("Numbers"), numbers));

      assertThat(ask(FEW_ENOUGH, "HTTP/1.1")).startsWith("HTTP/1.1 200").endsWith(LAST_CHUNK);
      assertThat(ask(TOO_MANY, "HTTP/1.1"))
          .startsWith("HTTP/1.1 200")
          .contains("Transfer-Encoding: chunked")
          .doesNotEndWith(LAST_CHUNK);

      assertThat(ask(FEW_ENOUGH, "HTTP/1.0").lines().filter(line -> line.startsWith("urn:n:")))
          .hasSize(5000);
      assertThatThrownBy(() -> ask(TOO_MANY, "HTTP/1.0")).hasMessageContaining("reset");
    }
  }

  private String ask(String query, String protocol) throws IOException {
    String request =
        "GET /backends/%s/sparql?query=%s %s\r\nHost: 127.0.0.1\r\nAccept: text/csv\r\nConnection: close\r\n\r\n"
            .formatted(backend, URLEncoder.encode(query, UTF_8), protocol);
    try (Socket socket = sockets.createSocket(server.base().getHost(), server.base().getPort())) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
