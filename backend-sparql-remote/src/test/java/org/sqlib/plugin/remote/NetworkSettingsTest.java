package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.spi.ErrorCode.BACKEND_FAILED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ServerSocketFactory;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.plugin.remote.OperatorSettings.Proxy;
import org.sqlib.plugin.remote.OperatorSettings.TrustStore;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.servers.StubEndpoint;

class NetworkSettingsTest extends StubbedTest {
  private static final String PASSWORD = "changeit";

  private static Path pkcs12;
  private static Path pem;
  private static ServerSocketFactory tls;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    pkcs12 = folder.resolve("store.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process making =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=store",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                pkcs12.toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertThat(making.waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(pkcs12.toFile(), PASSWORD.toCharArray());
    String encoded =
        Base64.getMimeEncoder().encodeToString(keys.getCertificate("mykey").getEncoded());
    pem = folder.resolve("ca.pem");
    Files.writeString(
        pem, "-----BEGIN CERTIFICATE-----\r\n" + encoded + "\r\n-----END CERTIFICATE-----\r\n");
    tls =
        SSLContexts.custom()
            .loadKeyMaterial(keys, PASSWORD.toCharArray())
            .build()
            .getServerSocketFactory();
  }

  @Test
  void aPrivateCertificateIsTrustedOnlyThroughTheTrustStoreAndForItsOwnName() throws IOException {
    try (StubEndpoint secure = new StubEndpoint(tls).plays(ONE_ROW)) {
      String url = "https://127.0.0.1:" + secure.port();
      TrustStore certificates = new TrustStore(pem.toString(), null);
      for (Backend refusing :
          List.of(
              to(url, null, null), to("https://localhost:" + secure.port(), certificates, null))) {
        assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.select(refusing, SELECT)))
            .hasMessageContaining("SSL");
      }
      assertThat(secure.requests()).isEmpty();
      assertThat(Kit.select(to(url, certificates, null), SELECT)).hasSize(1);
      assertThat(Kit.select(to(url, new TrustStore(pkcs12.toString(), PASSWORD), null), SELECT))
          .hasSize(1);
    }
  }

  @Test
  void aRedirectNeverLeavesTls() throws IOException {
    try (StubEndpoint secure =
        new StubEndpoint(tls).plays(status(307, "", "Location: " + stub.url("/")))) {
      var operator =
          new OperatorSettings(
              null, List.of("127.0.0.1"), new TrustStore(pem.toString(), null), null, null);
      Backend backend =
          open(new Settings("https://127.0.0.1:" + secure.port(), null, null, null), operator);
      assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT)))
          .hasMessageContaining("not followed");
    }
  }

  @Test
  void anUnreadableTrustStoreIsNamed() {
    assertThat(
            Kit.assertFails(
                BACKEND_FAILED,
                () -> to(stub.url("/"), new TrustStore(pkcs12.toString(), "wrong-one"), null)))
        .hasMessageContaining("trustStore")
        .hasMessageNotContaining("wrong-one");
  }

  @Test
  void requestsGoThroughTheProxyUnlessTheHostIsBypassed() throws IOException {
    stub.plays(ONE_ROW);
    try (StubEndpoint proxy = new StubEndpoint()) {
      proxy.plays(status(407, "", "Proxy-Authenticate: Basic realm=\"proxy\""), ONE_ROW);
      Kit.select(
          to(stub.url("/q"), null, new Proxy("127.0.0.1", proxy.port(), "ann", "pw", null)),
          SELECT);
      assertThat(proxy.lastRequest().target()).isEqualTo(stub.url("/q"));
      assertThat(proxy.lastRequest().headers())
          .containsEntry("Proxy-Authorization", "Basic YW5uOnB3");
      assertThat(stub.requests()).isEmpty();

      Proxy bypassed = new Proxy("127.0.0.1", proxy.port(), "ann", "pw", List.of("127.0.0.1"));
      Kit.select(to(stub.url("/q"), null, bypassed), SELECT);
      assertThat(stub.lastRequest().headers()).doesNotContainKey("Proxy-Authorization");
    }
  }

  private Backend to(String url, TrustStore trustStore, Proxy proxy) {
    return open(
        new Settings(url, null, null, null),
        new OperatorSettings(null, null, trustStore, proxy, null));
  }
}
