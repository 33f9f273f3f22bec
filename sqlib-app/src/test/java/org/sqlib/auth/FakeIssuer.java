package org.sqlib.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.sqlib.json.Json;

/** An identity provider on loopback, with single-use codes and rotating refresh tokens. */
public final class FakeIssuer implements AutoCloseable {
  public static final String CLIENT_ID = "sqlib-proxy";
  public static final String CLIENT_SECRET = "the-proxy-secret";

  private record Session(Map<String, List<String>> request, JWTClaimsSet claims) {}

  public final AtomicInteger keyFetches = new AtomicInteger();
  public volatile boolean down;

  private final HttpServer server;
  private final String audience;
  private final List<JWK> published = new CopyOnWriteArrayList<>();
  private final Map<String, Session> codes = new ConcurrentHashMap<>();
  private final Map<String, Session> refreshTokens = new ConcurrentHashMap<>();
  private volatile ECKey key;

  public FakeIssuer(String audience) {
    this.audience = audience;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
    rotateKey();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public static ECKey newKey(String id) {
    try {
      return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
  }

  public void rotateKey() {
    key = newKey(Secrets.random());
    published.clear();
    published.add(key.toPublicJWK());
  }

  public void alsoPublish(JWK other) {
    published.add(other);
  }

  public String keyId() {
    return key.getKeyID();
  }

  /** The claims of a good token. */
  public JWTClaimsSet.Builder claims(String subject) {
    return new JWTClaimsSet.Builder()
        .issuer(url())
        .audience(audience)
        .subject(subject)
        .claim("exp", Instant.now().plusSeconds(600).getEpochSecond());
  }

  public String token(String subject) {
    return sign(claims(subject));
  }

  public String sign(JWTClaimsSet.Builder claims) {
    return sign(claims, key);
  }

  public static String sign(JWTClaimsSet.Builder claims, ECKey key) {
    JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build();
    SignedJWT token = new SignedJWT(header, claims.build());
    try {
      token.sign(new ECDSASigner(key));
    } catch (JOSEException e) {
      throw new AssertionError(e);
    }
    return token.serialize();
  }

  /** Signs a user in for an authorization request, and returns the query of the callback. */
  public String signIn(URI authorizationRequest, JWTClaimsSet.Builder claims) {
    Map<String, List<String>> request =
        URLUtils.parseParameters(authorizationRequest.getRawQuery());
    String code = Secrets.random();
    codes.put(code, new Session(request, claims.build()));
    return URLUtils.serializeParameters(
        Map.of("code", List.of(code), "state", request.get("state"), "iss", List.of(url())));
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (down) {
      send(exchange, 503, Map.of());
    } else if (path.endsWith("/.well-known/openid-configuration")) {
      send(
          exchange,
          200,
          Map.of(
              "issuer", url(),
              "jwks_uri", url() + "/keys",
              "authorization_endpoint", url() + "/authorize",
              "token_endpoint", url() + "/token",
              "authorization_response_iss_parameter_supported", true));
    } else if (path.equals("/keys")) {
      keyFetches.incrementAndGet();
      send(exchange, 200, new JWKSet(published).toJSONObject(false));
    } else {
      token(exchange);
    }
  }

  private void token(HttpExchange exchange) throws IOException {
    String basic =
        Base64.getEncoder().encodeToString((CLIENT_ID + ":" + CLIENT_SECRET).getBytes(UTF_8));
    if (!("Basic " + basic).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      send(exchange, 401, Map.of("error", "invalid_client"));
      return;
    }
    Map<String, List<String>> form =
        URLUtils.parseParameters(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    boolean byCode = form.containsKey("code");
    Session session =
        byCode
            ? codes.remove(form.get("code").get(0))
            : refreshTokens.remove(form.get("refresh_token").get(0));
    if (session == null || (byCode && !provesPossession(form, session.request()))) {
      send(exchange, 400, Map.of("error", "invalid_grant"));
      return;
    }
    String refreshToken = Secrets.random();
    refreshTokens.put(refreshToken, session);
    String accessToken = sign(new JWTClaimsSet.Builder(session.claims()));
    send(
        exchange,
        200,
        Map.of("access_token", accessToken, "token_type", "Bearer", "refresh_token", refreshToken));
  }

  private static boolean provesPossession(
      Map<String, List<String>> form, Map<String, List<String>> request) {
    return form.get("redirect_uri").equals(request.get("redirect_uri"))
        && request
            .get("code_challenge")
            .contains(Secrets.fingerprint(form.get("code_verifier").get(0)));
  }

  private static void send(HttpExchange exchange, int status, Object body) throws IOException {
    byte[] bytes = Json.write(body).getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
