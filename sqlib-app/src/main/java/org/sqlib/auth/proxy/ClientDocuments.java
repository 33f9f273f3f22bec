package org.sqlib.auth.proxy;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HeaderElement;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.io.CloseMode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * Fetches client ID metadata documents. A stranger chooses the URL, so the fetch is small, short,
 * follows no redirect, and tells them nothing about why it failed.
 */
final class ClientDocuments implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClientDocuments.class);
  private static final int MAX_BYTES = 16 * 1024;
  private static final int DEADLINE_SECONDS = 5;
  private static final int MAX_FETCHES = 8;
  private static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(5);
  private static final Duration MAX_LIFETIME = Duration.ofHours(1);

  private record Fetched(JsonNode document, Duration lifetime) {}

  private final CloseableHttpClient http;
  private final Semaphore fetches = new Semaphore(MAX_FETCHES);
  private final Cache<String, Fetched> cache =
      Caffeine.newBuilder()
          .maximumSize(1000)
          .expireAfter(Expiry.<String, Fetched>writing((url, fetched) -> fetched.lifetime()))
          .build();

  ClientDocuments(DnsResolver resolver, SSLContext trust) {
    this.http =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDnsResolver(resolver)
                    .setConnectionFactory(
                        ManagedHttpClientConnectionFactory.builder()
                            .http1Config(
                                Http1Config.custom()
                                    .setMaxLineLength(MAX_BYTES)
                                    .setMaxHeaderCount(100)
                                    .build())
                            .build())
                    .setTlsSocketStrategy(new DefaultClientTlsStrategy(trust))
                    .build())
            .setConnectionReuseStrategy((request, response, context) -> false)
            // A proxy named by system properties would resolve the name itself, unchecked.
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .disableRedirectHandling()
            .disableAutomaticRetries()
            .disableCookieManagement()
            .disableContentCompression()
            .build();
  }

  Client get(String clientId) {
    URI url =
        Client.safeRedirect(clientId)
            .filter(uri -> uri.getRawPath().length() > 1)
            .filter(uri -> !uri.getPath().matches("(?s).*/\\.\\.?(/.*)?"))
            .orElseThrow(
                () -> refused("must be an https URL with a path, and no dot segment or fragment"));
    Fetched fetched = cache.getIfPresent(clientId);
    if (fetched != null) {
      return clientIn(fetched.document(), clientId);
    }
    fetched = fetch(url);
    Client client = clientIn(fetched.document(), clientId);
    cache.put(clientId, fetched);
    return client;
  }

  private static Client clientIn(JsonNode document, String clientId) {
    if (!clientId.equals(document.path("client_id").textValue())) {
      throw refused("must serve a document whose client_id is that very URL");
    }
    if (!document.path("client_name").isTextual()) {
      throw refused("must serve a document with a client_name");
    }
    if (!document.path("token_endpoint_auth_method").asText("none").equals("none")
        || document.has("client_secret")) {
      throw refused("must describe a public client: token_endpoint_auth_method none, no secret");
    }
    return Client.describedBy(document);
  }

  private Fetched fetch(URI url) {
    if (!fetches.tryAcquire()) {
      throw new SqlibException(ErrorCode.OVERLOADED, "Too many sign-ins at once. Try again soon.");
    }
    HttpGet request = new HttpGet(url);
    request.setHeader("Accept", "application/json");
    // Unlike a read timeout, this also ends an answer that trickles.
    CompletableFuture.delayedExecutor(DEADLINE_SECONDS, TimeUnit.SECONDS).execute(request::cancel);
    try {
      return http.execute(request, ClientDocuments::read);
    } catch (IOException | SqlibException | IllegalArgumentException | IllegalStateException e) {
      LOG.info("Cannot fetch the client metadata at {}: {}", url, e.toString());
      throw refused("must serve at most 16 KiB of JSON from a public address, with no redirect");
    } finally {
      fetches.release();
    }
  }

  private static Fetched read(ClassicHttpResponse response) throws IOException {
    if (response.getCode() != 200 || response.getEntity() == null) {
      throw new IOException("status " + response.getCode());
    }
    byte[] body = response.getEntity().getContent().readNBytes(MAX_BYTES + 1);
    if (body.length > MAX_BYTES) {
      throw new IOException("too large");
    }
    return new Fetched(Json.parse(new ByteArrayInputStream(body)), lifetimeOf(response));
  }

  private static Duration lifetimeOf(ClassicHttpResponse response) {
    Duration lifetime = DEFAULT_LIFETIME;
    for (var directives = MessageSupport.iterate(response, "Cache-Control");
        directives.hasNext(); ) {
      HeaderElement directive = directives.next();
      if (directive.getName().matches("(?i)no-store|no-cache")) {
        return Duration.ZERO;
      }
      if (directive.getName().equalsIgnoreCase("max-age")
          && String.valueOf(directive.getValue()).matches("[0-9]{1,18}")) {
        long seconds = Long.parseLong(directive.getValue());
        lifetime = Duration.ofSeconds(Math.min(seconds, MAX_LIFETIME.toSeconds()));
      }
    }
    return lifetime;
  }

  private static OAuthError refused(String requirement) {
    return new OAuthError("invalid_client", "A client_id that is a URL " + requirement + ".");
  }

  @Override
  public void close() {
    http.close(CloseMode.IMMEDIATE);
  }
}
