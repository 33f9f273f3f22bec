package org.sqlib.plugin.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;
import org.sqlib.plugin.remote.Credential.ClientCredentials;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;

/** Signs with an access token from the client credentials grant, fetched once for all callers. */
final class OAuthSignIn implements SignIn {
  private static final JsonFactory JSON = new JsonFactory();
  private static final long ASSUMED_LIFETIME_SECONDS = 300;
  private static final int MAX_ANSWER_BYTES = 256 * 1024;

  private record Token(String value, long renewAtNanos) {
    String header() {
      return "Bearer " + value;
    }
  }

  private final ClientCredentials client;
  private final CloseableHttpClient http;
  private final ReentrantLock fetching = new ReentrantLock();
  private volatile @Nullable Token current;
  private volatile @Nullable Token previous;

  OAuthSignIn(ClientCredentials client, CloseableHttpClient http) {
    this.client = client;
    this.http = http;
  }

  @Override
  public void sign(HttpRequest request, RunContext run) {
    Token token = current;
    request.setHeader(
        HttpHeaders.AUTHORIZATION, (token != null && isFresh(token) ? token : renew(run)).header());
  }

  @Override
  public List<String> secrets() {
    List<String> secrets = new ArrayList<>(List.of(client.clientSecret()));
    for (Token token : new @Nullable Token[] {current, previous}) {
      if (token != null) {
        secrets.add(token.value());
      }
    }
    return secrets;
  }

  @Override
  public boolean renewAfter(HttpRequest refused) {
    Token token = current;
    Header sent = refused.getFirstHeader(HttpHeaders.AUTHORIZATION);
    if (token != null && sent != null && sent.getValue().equals(token.header())) {
      current = new Token(token.value(), System.nanoTime());
    }
    return sent != null;
  }

  private static boolean isFresh(Token token) {
    return token.renewAtNanos() - System.nanoTime() > 0;
  }

  private Token renew(RunContext run) {
    Waits.until(nanos -> fetching.tryLock(nanos, TimeUnit.NANOSECONDS), run);
    try {
      Token token = current;
      if (token != null && isFresh(token)) {
        return token;
      }
      Token fetched = fetch(run);
      previous = token;
      current = fetched;
      return fetched;
    } finally {
      fetching.unlock();
    }
  }

  private Token fetch(RunContext run) {
    String scope = client.scope();
    HttpPost request =
        Requests.post(
            URI.create(client.tokenUrl()),
            Requests.form(
                new Parameter("grant_type", "client_credentials"),
                scope == null ? List.of() : List.of(new Parameter("scope", scope))),
            "application/json",
            run);
    String identity =
        SignIn.basicToken(
            URLEncoder.encode(client.clientId(), UTF_8),
            URLEncoder.encode(client.clientSecret(), UTF_8));
    request.setHeader(HttpHeaders.AUTHORIZATION, "Basic " + identity);
    try {
      return http.execute(request, OAuthSignIn::read);
    } catch (JsonProcessingException e) {
      throw failure("its answer is not JSON");
    } catch (IOException | IllegalStateException e) {
      run.cancellation().throwIfCancelled();
      throw failure(e.toString());
    }
  }

  /** Nothing that the issuer sends is quoted in an error. */
  private static Token read(ClassicHttpResponse response) throws IOException {
    if (response.getCode() != 200 || response.getEntity() == null) {
      throw failure("it answered with status " + response.getCode());
    }
    String value = "";
    long seconds = ASSUMED_LIFETIME_SECONDS;
    try (JsonParser json =
        JSON.createParser(response.getEntity().getContent().readNBytes(MAX_ANSWER_BYTES))) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String field = json.currentName();
        json.nextToken();
        switch (field) {
          case "access_token" -> value = json.getValueAsString("");
          case "expires_in" -> seconds = json.getValueAsInt((int) seconds);
          default -> json.skipChildren();
        }
      }
    }
    if (!value.matches("[!-~]+")) {
      throw failure("its answer has no access_token");
    }
    return new Token(value, System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds) / 10 * 9);
  }

  private static SqlibException failure(String reason) {
    return new SqlibException(
        ErrorCode.BACKEND_FAILED,
        "No access token came from the credential's tokenUrl: " + reason + ".");
  }
}
