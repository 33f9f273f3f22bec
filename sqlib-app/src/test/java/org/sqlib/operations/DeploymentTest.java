package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;
import org.sqlib.spi.kit.Prerequisites;

/** Settings that belong to a whole process, as docs/operations.md gives them. */
@Tag("slow")
class DeploymentTest {
  @TempDir Path folder;

  @Test
  void drainsOnSigtermAndLogsJson() throws IOException {
    Path data = TestDatabases.dataDirectory(folder.resolve("data"));
    var variables = Map.of("SQLIB_DATA_DIR", data.toString(), "SQLIB_JSON_LOGS", "true");
    try (var replica = new Replica(folder, variables, "limits: {slowRun: 1s}");
        var store = new StalledStore()) {
      Api api = replica.api();
      Object question = store.question(api);
      var answer =
          Callers.inBackground(
              () -> api.with("X-Request-Id", "last-call").post("/sparql", question));
      patiently().until(() -> store.arrivals() == 1);
      try (Stream<String> notices =
          WireClient.at(api.base().resolve("/mcp")).inSession().listen()) {
        replica.terminate();
        patiently().until(() -> !isReady(api));
        // Longer than the second after which a stopping Jetty closes a silent connection.
        patiently().during(Duration.ofSeconds(3)).until(() -> !isReady(api));
        store.release();
        assertThat(answer.join().expect(200).json().get("boolean").asBoolean()).isTrue();
        // An open event stream must not use up the grace period.
        patiently().atMost(Duration.ofSeconds(30)).until(() -> !replica.isAlive());
        assertThat(WireClient.events(notices)).isEmpty();
      }
      patiently().until(() -> Files.notExists(data.resolve("postgres/cluster/postmaster.pid")));

      List<JsonNode> lines = replica.log().lines().map(Json::parse).toList();
      assertThat(lines)
          .filteredOn(line -> line.path("logger").asText().equals("org.sqlib.slow"))
          .extracting(line -> line.path("requestId").asText())
          .containsExactly("last-call");
      assertThat(lines).noneMatch(line -> line.path("level").asText().equals("ERROR"));
    }
  }

  private static boolean isReady(Api api) {
    try {
      return api.get("/health").status() == 200;
    } catch (UncheckedIOException refused) {
      return false;
    }
  }

  @Test
  void servesTlsUnderAPathPrefix() throws Exception {
    Certificate certificate = Certificate.createIn(folder);
    var variables =
        Map.of(
            "TLS_KEY_STORE",
            certificate.store().toString(),
            "TLS_PASSWORD",
            Certificate.PASSWORD,
            "SQLIB_PATH_PREFIX",
            "/sqlib");
    String cities = Json.write(Prerequisites.checkout().resolve("examples/cities").toString());
    try (var replica =
        Replica.alone(
            folder,
            variables,
            documentedTls() + "folders: [" + cities + "]\nlimits: {slowRun: 0s}")) {
      Api api = replica.api().through(certificate.client());
      assertThat(api.base()).hasScheme("https").hasPath("/sqlib");
      Stream.of("/health", "/docs", "/openapi.json", "/libraries/cities")
          .forEach(path -> api.get(path).expect(200));
      assertThat(
              api.with("X-Request-Id", "over-tls")
                  .get("/tools/cities/by-country?country=Japan")
                  .text())
          .contains("Osaka");
      new Api(api.base().resolve("/libraries")).through(api.client()).get("").expect(404);
      patiently().until(() -> replica.log().contains("org.sqlib.slow over-tls: "));
    }
  }

  private static String documentedTls() throws IOException {
    String page = Files.readString(Prerequisites.checkout().resolve("docs/operations.md"));
    return Pattern.compile("(?s)```yaml\n(server:.*?)```")
        .matcher(page)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  @Test
  void aTemporaryFolderThatCannotBeWrittenIsNamed() throws IOException {
    Path missing = folder.resolve("missing");
    var variables = Map.of("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + missing);
    try (var replica = Replica.alone(folder, variables, "{}")) {
      Api api = replica.api();
      String versions =
          "/data-graphs/" + api.member("/data-graphs", api.library("A"), "a") + "/versions";

      assertThat(
              api.with("Content-Type", "text/turtle")
                  .post(versions, "<a:s> <a:p> 1 .")
                  .problem(503))
          .contains("temporary folder")
          .doesNotContain(missing.toString());
      assertThat(api.get(versions).json().get("total").asInt()).isZero();
      patiently().until(() -> replica.log().contains("Cannot keep an upload in " + missing));
    }
  }

  @Test
  void nestingLimitsCanBeSet() throws IOException {
    String options =
        "-Dsqlib.nesting.json=20 -Dsqlib.nesting.sparql=150 -Dsqlib.nesting.srl=7 -Dsqlib.nesting.rdf=9";
    try (var replica = Replica.alone(folder, Map.of("JAVA_TOOL_OPTIONS", options), "{}")) {
      Api api = replica.api();
      String library = api.library("Deep");
      assertThat(api.post("/sparql", "[".repeat(21)).problem(413)).contains("(20)");
      String query = api.query(library, "deep", "ASK " + "{".repeat(150) + "}".repeat(150));
      assertThat(api.saveVersion(query, "ASK " + "{".repeat(151) + "}".repeat(151)).problem(400))
          .contains("150");
      assertThat(
              api.post("/srl/run", Map.of("srl", "RULE {} WHERE { FILTER" + "(".repeat(9)))
                  .problem(400))
          .contains("7 levels");
      String versions = "/data-graphs/" + api.member("/data-graphs", library, "deep") + "/versions";
      assertThat(
              api.with("Content-Type", "text/turtle")
                  .post(versions, "[ <urn:b> ".repeat(10))
                  .problem(413))
          .contains("9 levels");
    }
  }
}
