package org.sqlib.plugin.remote;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.auth.CredentialsProviderBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.OperatorSettings.Proxy;
import org.sqlib.plugin.remote.OperatorSettings.TrustStore;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Builds one backend's connection pool. Retries, redirects and gzip are left to its callers. */
final class Connections {
  private static final String PRODUCT = "sqlib/0.1";

  /** Far above any backend's concurrency limit, so that nobody waits in the pool. */
  private static final int MAX_CONNECTIONS = 4096;

  private static final Http1Config HTTP =
      Http1Config.custom()
          .setBufferSize(32 * 1024)
          .setMaxLineLength(64 * 1024)
          .setMaxHeaderCount(200)
          .build();

  private Connections() {}

  static CloseableHttpClient open(OperatorSettings operator) {
    String contact = operator.contact() == null ? "" : "; " + operator.contact();
    HttpClientBuilder client =
        HttpClientBuilder.create()
            .setConnectionManager(pool(operator.trustStore()))
            .setUserAgent(PRODUCT + " (SPARQL query library" + contact + ")")
            .evictIdleConnections(TimeValue.ofSeconds(30))
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement()
            .disableConnectionState()
            .disableAuthCaching();
    Proxy proxy = operator.proxy();
    if (proxy != null) {
      routeThrough(proxy, client);
    }
    return client.build();
  }

  private static HttpClientConnectionManager pool(@Nullable TrustStore trustStore) {
    SSLContext tls = trustStore == null ? SSLContexts.createSystemDefault() : trusting(trustStore);
    return PoolingHttpClientConnectionManagerBuilder.create()
        .setConnectionFactory(socket -> new UnloggedConnection())
        .setTlsSocketStrategy(
            new DefaultClientTlsStrategy(
                tls, HostnameVerificationPolicy.BOTH, HttpsSupport.getDefaultHostnameVerifier()))
        .setMaxConnPerRoute(MAX_CONNECTIONS)
        .setMaxConnTotal(MAX_CONNECTIONS)
        .setDefaultConnectionConfig(
            ConnectionConfig.custom()
                .setConnectTimeout(Timeout.ofSeconds(10))
                // An update is never sent twice, so it must not be given a dead connection.
                .setValidateAfterInactivity(TimeValue.ofMilliseconds(500))
                .build())
        .build();
  }

  private static void routeThrough(Proxy proxy, HttpClientBuilder client) {
    HttpHost address = new HttpHost(proxy.host(), proxy.port());
    List<String> bypass = Objects.requireNonNullElse(proxy.bypass(), List.of());
    client.setRoutePlanner(
        new DefaultRoutePlanner(null) {
          @Override
          protected @Nullable HttpHost determineProxy(HttpHost target, HttpContext context) {
            return Urls.matchesAny(bypass, target.getHostName(), target.getPort()) ? null : address;
          }
        });
    if (proxy.username() != null) {
      char[] password = Objects.requireNonNullElse(proxy.password(), "").toCharArray();
      client.setDefaultCredentialsProvider(
          CredentialsProviderBuilder.create()
              .add(new AuthScope(address), proxy.username(), password)
              .build());
    }
  }

  private static SSLContext trusting(TrustStore settings) {
    try {
      KeyStore store = read(Path.of(settings.path()), settings.password());
      if (store.size() == 0) {
        throw new IOException("it holds no certificate that can be read with this password");
      }
      return SSLContexts.custom().loadTrustMaterial(store, null).build();
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new SqlibException(
          ErrorCode.BACKEND_FAILED,
          "plugins.settings.remote.trustStore in config.yml cannot be read: " + e,
          e);
    }
  }

  private static KeyStore read(Path file, @Nullable String password)
      throws IOException, GeneralSecurityException {
    if (!file.toString().matches("(?i).*\\.(pem|crt|cer)")) {
      return KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
    }
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(file)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("certificate" + store.size(), each);
      }
    }
    return store;
  }

  /** The stock connection writes every header, credentials included, to the log at DEBUG. */
  private static final class UnloggedConnection extends DefaultBHttpClientConnection
      implements ManagedHttpClientConnection {
    UnloggedConnection() {
      super(HTTP);
    }

    @Override
    public @Nullable Socket getSocket() {
      SocketHolder holder = getSocketHolder();
      return holder == null ? null : holder.getSocket();
    }

    @Override
    public void passivate() {}

    @Override
    public void activate() {}
  }
}
