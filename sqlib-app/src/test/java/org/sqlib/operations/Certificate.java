package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.sqlib.json.Json;

/** A self-signed certificate for 127.0.0.1, as a PKCS #12 store and as PEM files. */
record Certificate(Path folder) {
  static final String PASSWORD = "only-for-this-test";
  private static final String ALIAS = "server";

  static Certificate createIn(Path folder) throws Exception {
    var made = new Certificate(folder);
    var keytool =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            ALIAS,
            "-keyalg",
            "EC",
            "-dname",
            "CN=localhost",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            made.store().toString(),
            "-storepass",
            PASSWORD);
    assertThat(keytool.start().waitFor()).isZero();
    KeyStore keys = made.keys();
    made.writePem("certificate.pem", "CERTIFICATE", keys.getCertificate(ALIAS).getEncoded());
    made.writePem(
        "key.pem", "PRIVATE KEY", keys.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded());
    return made;
  }

  Path store() {
    return folder.resolve("server.p12");
  }

  /** The settings of a connector that serves it, for a YAML flow mapping. */
  String connector() {
    return "type: https, keyStorePath: %s, keyStorePassword: %s"
        .formatted(Json.write(store().toString()), PASSWORD);
  }

  HttpClient client() throws IOException, GeneralSecurityException {
    return HttpClient.newBuilder().sslContext(trust()).build();
  }

  /** It trusts this certificate alone. */
  SSLContext trust() throws IOException, GeneralSecurityException {
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(keys());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private KeyStore keys() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(store().toFile(), PASSWORD.toCharArray());
  }

  private void writePem(String name, String label, byte[] content) throws IOException {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    Files.writeString(
        folder.resolve(name),
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, text));
  }
}
