package org.sqlib.auth.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.impl.InMemoryDnsResolver;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.json.Json;

/** Every name here resolves, from a table, to the test's own listener on loopback. */
class ClientDocumentsTest {
  private static SSLContext tls;

  private final InMemoryDnsResolver names = new InMemoryDnsResolver();
  private final AtomicInteger requests = new AtomicInteger();
  private HttpsServer server;
  private ClientDocuments documents;
  private String origin;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("tls.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=client.test",
                "-ext",
                "san=dns:client.test,ip:127.0.0.1",
                "-storepass",
                "secret",
                "-keystore",
                store.toString())
            .start();
    assertThat(keytool.waitFor()).isZero();
    char[] password = "secret".toCharArray();
    tls =
        SSLContexts.custom()
            .loadKeyMaterial(store, password, password)
            .loadTrustMaterial(store, password)
            .build();
  }

  @BeforeEach
  void listen() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    server = HttpsServer.create(new InetSocketAddress(loopback, 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.start();
    names.add("client.test", loopback);
    names.add("127.0.0.1", loopback);
    origin = "https://client.test:" + server.getAddress().getPort();
    documents = new ClientDocuments(names, tls);
  }

  @AfterEach
  void stop() {
    documents.close();
    server.stop(0);
  }

  private String serve(
      String path, int status, Map<String, String> headers, Consumer<ObjectNode> change) {
    ObjectNode document = Json.object().put("client_id", origin + path).put("client_name", "Agent");
    document.putArray("redirect_uris").add("http://127.0.0.1/back");
    change.accept(document);
    byte[] body = Json.write(document).getBytes(UTF_8);
    server.createContext(
        path,
        exchange -> {
          requests.incrementAndGet();
          headers.forEach(exchange.getResponseHeaders()::set);
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    return origin + path;
  }

  private String serve(String path, Consumer<ObjectNode> change) {
    return serve(path, 200, Map.of(), change);
  }

  private void assertRefused(String clientId, String reason) {
    assertThatThrownBy(() -> documents.get(clientId))
        .isInstanceOf(OAuthError.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aDocumentIsFetchedAndKeptAsItsHeadersAllow() {
    String kept = serve("/kept", document -> {});
    assertThat(documents.get(kept))
        .isEqualTo(new Client("Agent", List.of("http://127.0.0.1/back")))
        .isEqualTo(documents.get(kept));
    assertThat(requests).hasValue(1);

    String fresh = serve("/fresh", 200, Map.of("Cache-Control", "no-store"), document -> {});
    assertThat(documents.get(fresh)).isEqualTo(documents.get(fresh));
    assertThat(requests).hasValue(3);
  }

  @Test
  void aPrivateAddressIsNeverAsked() {
    String good = serve("/good", document -> {});
    documents.close();
    documents = new ClientDocuments(new PublicAddresses(names), tls);
    assertRefused(good, "public address");
    assertRefused(good.replace("client.test", "127.0.0.1"), "public address");
    assertThat(requests).hasValue(0);
  }

  @Test
  void aRedirectIsNotFollowed() {
    String target = serve("/target", document -> document.put("client_id", origin + "/moved"));
    assertRefused(serve("/moved", 302, Map.of("Location", target), document -> {}), "no redirect");
    assertThat(requests).hasValue(1);
  }

  @Test
  void aBadDocumentIsRefused() {
    assertRefused(serve("/a", document -> document.put("client_id", origin + "/b")), "very URL");
    assertRefused(serve("/c", document -> document.remove("client_name")), "client_name");
    assertRefused(serve("/d", document -> document.remove("redirect_uris")), "redirect_uris");
    assertRefused(serve("/e", document -> document.put("client_secret", "s")), "public client");
    assertRefused(serve("/f", document -> document.put("x", "x".repeat(20_000))), "16 KiB");
  }

  @Test
  void aBadUrlIsRefusedUnfetched() {
    String good = serve("/good", document -> {});
    for (String url :
        List.of(origin, origin + "/x/../good", good + "#x", good.replace("//", "//user@"))) {
      assertRefused(url, "with a path");
    }
    assertThat(requests).hasValue(0);
  }
}
