package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.auth.FakeIssuer;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.spi.kit.servers.ServerProcess;

/** Three processes, started together, behind nginx with TLS, a path prefix and round-robin. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ThreeReplicasTest {
  private static final int CHANGES = 30;
  private static final String REDIRECT = "http://127.0.0.1/back";
  private static final List<Replica> replicas = new ArrayList<>();
  private static final List<Api> direct = new ArrayList<>();
  private static final List<AutoCloseable> opened = new ArrayList<>();

  private static FakeIssuer issuer;
  private static String base;

  /** Takes whole URLs, and has no credential. */
  private static Api stranger;

  private static Api admin;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    Path nginx = Prerequisites.program("nginx");
    int port = ServerProcess.freePort();
    base = "https://127.0.0.1:" + port + "/sqlib";
    issuer = new FakeIssuer(base + "/mcp");
    opened.add(issuer);
    var variables = new HashMap<>(Databases.variables(TestDatabases.create()));
    variables.putAll(Replica.SIGN_IN);
    variables.putAll(
        Map.of(
            "SQLIB_PATH_PREFIX",
            "/sqlib",
            "SQLIB_AUTH_ISSUER",
            issuer.url(),
            "SQLIB_AUTH_RESOURCE",
            base + "/mcp",
            "MCP_OAUTH_CLIENT_ID",
            FakeIssuer.CLIENT_ID,
            "MCP_OAUTH_CLIENT_SECRET",
            FakeIssuer.CLIENT_SECRET,
            "SECRET_KEY",
            "a-secret-key-that-is-only-for-this-test-0123456789"));
    String cities = Json.write(Prerequisites.checkout().resolve("examples/cities").toString());
    for (int count = 0; count < 3; count++) {
      replicas.add(
          new Replica(
              folder,
              variables,
              "{folders: [" + cities + "], logging: {loggers: {org.flywaydb: INFO}}}"));
    }
    opened.addAll(replicas);
    for (Replica replica : replicas) {
      direct.add(replica.api().bearing(Replica.ADMIN_KEY));
    }
    Certificate certificate = Certificate.createIn(folder);
    opened.add(new Nginx(nginx, certificate, port, direct));
    stranger = new Api(URI.create("")).through(certificate.client());
    admin = new Api(URI.create(base)).through(stranger.client()).bearing(Replica.ADMIN_KEY);
    patiently().ignoreExceptions().until(() -> admin.get("/health").status() == 200);
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  @Test
  void theyMigrateAndLoadTheirFolderOnce() throws IOException {
    List<String> logs = new ArrayList<>();
    for (Replica replica : replicas) {
      logs.add(replica.log());
    }
    assertThat(logs).filteredOn(log -> log.contains("Migrating schema")).hasSize(1);
    assertThat(admin.get("/libraries").json().findValuesAsText("slug")).containsOnlyOnce("cities");
    assertThat(admin.get("/tools/cities/by-country?country=Japan").expect(200).text())
        .contains("Osaka");
  }

  @Test
  void aSaveOnOneRunsOnAll() {
    String library = direct.get(0).library("Shared");
    String query = direct.get(0).query(library, "number", "SELECT (0 AS ?n) {}");
    Object run =
        Map.of(
            "targetId",
            query,
            "dataGraphs",
            List.of(Map.of("contentString", "<urn:a> <urn:b> 1 .")));
    direct.forEach(api -> patiently().until(() -> api.post("/execute", run).status() == 200));
    long slowest = 0;
    for (int save = 1; save <= CHANGES; save++) {
      List<String> expected = List.of(String.valueOf(save));
      direct.get(save % 3).saveVersion(query, "SELECT (" + save + " AS ?n) {}").expect(201);
      slowest =
          Math.max(
              slowest,
              millisUntil(
                  () ->
                      direct.stream()
                          .allMatch(
                              api -> api.post("/execute", run).column("n").equals(expected))));
    }
    System.out.println("All replicas ran a new version within " + slowest + " ms");
  }

  @Test
  void aGrantRevokedOnOneStopsWorkingOnAll() {
    JsonNode key = direct.get(0).post("/keys", Map.of("name", "reader")).expect(201).json();
    Object library = admin.get("/libraries/cities").json().get("id");
    List<Api> readers =
        direct.stream().map(api -> api.bearing(key.get("secret").asText())).toList();
    long slowest = 0;
    for (int round = 0; round < CHANGES; round++) {
      Api one = direct.get(round % 3);
      String grant =
          one.create(
              "/grants",
              Map.of(
                  "subject", key.get("subject"), "libraryId", library, "rights", List.of("read")));
      patiently()
          .until(
              () -> readers.stream().allMatch(api -> api.get("/libraries/cities").status() == 200));
      one.delete("/grants/" + grant).expect(204);
      slowest =
          Math.max(
              slowest,
              millisUntil(
                  () ->
                      readers.stream()
                          .allMatch(api -> api.get("/libraries/cities").status() == 404)));
    }
    System.out.println("All replicas refused a revoked grant within " + slowest + " ms");
  }

  @Test
  void anMcpSessionWorksOnAll() {
    Api client = admin.with("Accept", "application/json, text/event-stream");
    String session =
        client
            .post("/mcp/cities", WireClient.initialize("2025-11-25"))
            .expect(200)
            .header(WireClient.SESSION);
    Api inSession = client.with(WireClient.SESSION, session);
    Object list = WireClient.request("tools/list", Map.of());
    for (int call = 0; call < 2 * replicas.size(); call++) {
      assertThat(inSession.post("/mcp/cities", list).expect(200).text()).contains("country");
    }
    inSession.delete("/mcp/cities").expect(200);
    patiently()
        .until(
            () ->
                replicas.stream()
                    .allMatch(unused -> inSession.post("/mcp/cities", list).status() == 404));
  }

  /** It follows only the URLs that it is given, and each step reaches the next replica. */
  @Test
  void aClientDiscoversHowToSignInAndDoesSo() {
    String challenge = stranger.post(base + "/mcp", "{}").expect(401).header("WWW-Authenticate");
    JsonNode resource =
        stranger
            .get(challenge.replaceFirst(".*resource_metadata=\"([^\"]+).*", "$1"))
            .expect(200)
            .json();
    assertThat(resource.get("resource").asText()).isEqualTo(base + "/mcp");
    assertThat(stranger.get(wellKnown(base + "/mcp", "oauth-protected-resource")).json())
        .isEqualTo(resource);
    JsonNode server =
        stranger
            .get(
                wellKnown(
                    resource.at("/authorization_servers/0").asText(), "oauth-authorization-server"))
            .expect(200)
            .json();
    assertThat(server.get("issuer").asText()).isEqualTo(base);

    String client =
        stranger
            .post(
                server.get("registration_endpoint").asText(),
                Map.of("redirect_uris", List.of(REDIRECT)))
            .expect(201)
            .json()
            .get("client_id")
            .asText();
    var verifier = new CodeVerifier();
    String common =
        form("client_id", client, "redirect_uri", REDIRECT, "resource", base + "/mcp") + "&";
    String pkce =
        form(
            "response_type",
            "code",
            "code_challenge_method",
            "S256",
            "code_challenge",
            CodeChallenge.compute(CodeChallengeMethod.S256, verifier).getValue());
    String code =
        approve(URI.create(server.get("authorization_endpoint").asText() + "?" + common + pkce));
    String grant =
        common
            + form(
                "grant_type",
                "authorization_code",
                "code",
                code,
                "code_verifier",
                verifier.getValue());
    String token =
        forms()
            .post(server.get("token_endpoint").asText(), grant)
            .expect(200)
            .json()
            .get("access_token")
            .asText();
    direct.forEach(api -> api.bearing(token).get("/libraries").expect(200));
  }

  private static String approve(URI address) {
    Api.Reply page = stranger.get(address.toString()).expect(200);
    String action = page.text().replaceFirst("(?s).*action=\"([^\"]+).*", "$1");
    String consent = page.text().replaceFirst("(?s).*name=\"consent\" value=\"([^\"]+).*", "$1");
    Api.Reply approval =
        forms()
            .with("Cookie", cookieOf(page))
            .with("Origin", "https://" + address.getAuthority())
            .post(address.resolve(action).toString(), form("consent", consent, "decision", "allow"))
            .expect(303);
    URI provider = URI.create(approval.header("Location"));
    String callback =
        parameter(provider, "redirect_uri") + "?" + issuer.signIn(provider, issuer.claims("ada"));
    return parameter(
        URI.create(
            stranger
                .with("Cookie", cookieOf(approval))
                .get(callback)
                .expect(303)
                .header("Location")),
        "code");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void oneCanBeStoppedWithoutAFailedCall() {
    var callers =
        new Callers(2, () -> admin.get("/tools/cities/by-country?country=Japan").expect(200));
    try (callers) {
      patiently().during(Duration.ofSeconds(1)).until(replicas.get(0)::isAlive);
      replicas.get(0).terminate();
      replicas.get(0).awaitExit();
    }
  }

  private static long millisUntil(Callable<Boolean> condition) {
    long start = System.nanoTime();
    patiently().pollInterval(Duration.ofMillis(5)).until(condition);
    return (System.nanoTime() - start) / 1_000_000;
  }

  /** RFC 8414 and RFC 9728 put the name between the host and the path. */
  private static String wellKnown(String url, String name) {
    return URI.create(url).resolve("/.well-known/" + name + URI.create(url).getPath()).toString();
  }

  private static Api forms() {
    return stranger.with("Content-Type", "application/x-www-form-urlencoded");
  }

  private static String form(String... namesAndValues) {
    Map<String, List<String>> fields = new HashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      fields.put(namesAndValues[at], List.of(namesAndValues[at + 1]));
    }
    return URLUtils.serializeParameters(fields);
  }

  private static String parameter(URI url, String name) {
    return URLUtils.parseParameters(url.getRawQuery()).get(name).get(0);
  }

  private static String cookieOf(Api.Reply reply) {
    return reply.header("Set-Cookie").replaceFirst(";.*", "");
  }
}
