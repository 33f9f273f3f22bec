package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.stores.Stores.SELECT;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.servers.StubEndpoint;

/** Credentials, allowed hosts, declared backends and bare endpoints, as config.yml sets them. */
class OperatorSettingsTest {
  private static final String SECRET = "s3cret-value";
  private static final String SETTINGS =
      """
      plugins:
        settings:
          remote:
            allowedHosts: ["127.0.0.1"]
            credentials:
              warehouse:
                urls: ["%1$s"]
                bearer: ${WAREHOUSE_TOKEN}
      backends:
        - name: declared
          backendType: sparql-remote
          config: {queryEndpoint: "%1$s", credential: warehouse}
      """;

  private static StubEndpoint stub;
  private static TestServer server;
  private static Api api;
  private static String declared;

  @BeforeAll
  static void start() {
    stub = new StubEndpoint();
    server =
        TestServer.builder()
            .env("WAREHOUSE_TOKEN", SECRET)
            .env("MCP_SPARQL_ENDPOINTS", "any")
            .yaml(SETTINGS.formatted(stub.url("/db")))
            .start();
    api = server.api();
    declared = api.get("/backends").json().at("/items/0/id").asText();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    stub.close();
  }

  @Test
  void theBackendGetsItsCredentialAndNothingOfTheCallers() {
    stub.plays(exchange -> exchange.sendRows(1));
    Api caller = api.bearing("callers-token").with("Cookie", "session=callers-cookie");
    Stores.query(caller, declared, SELECT).expect(200);
    assertThat(stub.lastRequest().headers()).containsEntry("Authorization", "Bearer " + SECRET);
    Stores.query(caller, Stores.remote(api, stub.url("/db")), SELECT).expect(200);
    assertThat(stub.lastRequest().headers()).doesNotContainKeys("Authorization", "Cookie");
  }

  @Test
  void theSecretIsInNoAnswerExportRowOrLogLine() {
    stub.plays(
        exchange -> exchange.send(401, "text/plain", "Refused " + exchange.request().headers()));
    StringBuilder seen = new StringBuilder();
    String log =
        logOf(
            () -> {
              seen.append(Stores.query(api, declared, SELECT).problem(502));
              String library =
                  api.create("/libraries", Map.of("name", "Out", "defaultBackend", declared));
              seen.append(api.get("/libraries/" + library + "/export").expect(200).text());
              for (String route : List.of("", "/" + declared, "/" + declared + "/health")) {
                seen.append(api.get("/backends" + route).expect(200).text());
              }
            });
    assertThat(seen).contains("Refused", "warehouse").doesNotContain(SECRET);
    assertThat(log).contains("executing").doesNotContain(SECRET);
    assertThat(everyRow()).contains("warehouse").doesNotContain(SECRET);
  }

  @Test
  void aBackendCannotNameAnotherHostOrTakeTheCredentialElsewhere() {
    String elsewhere = "http://localhost:" + stub.port();
    assertThat(api.post("/backends", Stores.definition(elsewhere)).problem(400))
        .contains("allowedHosts");
    String id = Stores.remote(api, stub.url("/db"));
    Object config = Map.of("queryEndpoint", stub.url("/other"), "credential", "warehouse");
    assertThat(api.put("/backends/" + id, Map.of("config", config)).problem(400))
        .contains("may not be sent");
    Object oxigraph =
        Map.of("name", "o", "backendType", "oxigraph-http", "config", Map.of("url", elsewhere));
    assertThat(api.post("/backends", oxigraph).problem(400)).contains("allowedHosts");
  }

  @Test
  void aDeclaredBackendIsReadOnlyThroughTheApiAndKeepsItsId() {
    assertThat(api.put("/backends/" + declared, Map.of("name", "other")).problem(409))
        .contains("config.yml");
    assertThat(api.delete("/backends/" + declared).problem(409)).contains("config.yml");
    try (TestServer replica = server.replica()) {
      assertThat(
              replica
                  .api()
                  .get("/backends")
                  .json()
                  .get("items")
                  .valueStream()
                  .filter(item -> item.get("name").asText().equals("declared")))
          .extracting((JsonNode item) -> item.get("id").asText())
          .containsExactly(declared);
    }
  }

  @Test
  void aBareEndpointNeedsTheSettingKeepsToAllowedHostsAndGetsNoCredential() {
    stub.plays(exchange -> exchange.sendRows(1));
    Object body = Map.of("endpoint", stub.url("/db"), "query", SELECT);
    TestServer.shared().api().post("/sparql", body).problem(403);
    assertThat(api.post("/sparql", body).column("x")).containsExactly("0");
    assertThat(stub.lastRequest().headers()).doesNotContainKey("Authorization");
    Object elsewhere = Map.of("endpoint", "http://localhost:" + stub.port(), "query", SELECT);
    assertThat(api.post("/sparql", elsewhere).problem(400)).contains("allowedHosts");
    api.post("/sparql", Map.of("endpoint", stub.url("/db"), "query", "CLEAR ALL")).problem(400);
  }

  @Test
  void aMistakeInACredentialStopsStartUpWithoutQuotingIt() {
    var mistaken =
        TestServer.builder()
            .env("WAREHOUSE_TOKEN", SECRET)
            .yaml(SETTINGS.formatted(stub.url("/db")).replace("bearer:", "basic:"));
    assertThatThrownBy(mistaken::start)
        .hasMessageContaining("credentials.warehouse.basic")
        .hasMessageNotContaining(SECRET);
  }

  private static String everyRow() {
    return server
        .services()
        .database()
        .jdbi()
        .withHandle(
            handle ->
                handle
                    .select("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
                    .mapTo(String.class)
                    .list()
                    .stream()
                    .map(
                        table ->
                            handle
                                .select("SELECT t::text FROM " + table + " t")
                                .mapTo(String.class)
                                .list())
                    .toList()
                    .toString());
  }

  /** What the HTTP client and sqlib log at their most talkative. */
  private static String logOf(Runnable work) {
    StringBuilder log = new StringBuilder();
    var appender =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            log.append(event.getFormattedMessage())
                .append(ThrowableProxyUtil.asString(event.getThrowableProxy()));
          }
        };
    appender.start();
    List<Logger> loggers =
        List.of(
            (Logger) LoggerFactory.getLogger("org.apache.hc"),
            (Logger) LoggerFactory.getLogger("org.sqlib"));
    List<Level> levels = loggers.stream().map(Logger::getLevel).toList();
    for (Logger logger : loggers) {
      logger.setLevel(Level.TRACE);
      logger.setAdditive(false);
      logger.addAppender(appender);
    }
    try {
      work.run();
    } finally {
      for (int at = 0; at < loggers.size(); at++) {
        loggers.get(at).setLevel(levels.get(at));
        loggers.get(at).setAdditive(true);
        loggers.get(at).detachAppender(appender);
      }
    }
    return log.toString();
  }
}
