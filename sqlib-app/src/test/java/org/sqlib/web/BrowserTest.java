package org.sqlib.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.auth.FakeIssuer;
import org.sqlib.spi.kit.Prerequisites;

/** Runs the Chromium suites in src/main/ui/test/browser on a server that has the examples. */
class BrowserTest {
  private static final String ADMIN_KEY = "the-administrator-of-the-browser-tests";
  private static final String RESOURCE = "http://127.0.0.1:3000/mcp";

  @TempDir static Path folder;

  private static FakeIssuer issuer;
  private static TestServer server;

  @BeforeAll
  static void start() {
    issuer = new FakeIssuer(RESOURCE);
    server = withExamples().start();
  }

  private static TestServer.Builder withExamples() {
    return TestServer.builder()
        .embeddedIn(folder.resolve("data"))
        .env("SQLIB_EXAMPLES", "true")
        .env("SQLIB_AUTH_MODE", "required")
        .env("SQLIB_ADMIN_KEY", ADMIN_KEY)
        .env("SQLIB_AUTH_ISSUER", issuer.url())
        .env("SQLIB_AUTH_RESOURCE", RESOURCE);
  }

  @AfterAll
  static void stop() {
    server.close();
    issuer.close();
  }

  @Test
  void everySolutionOfTheTutorialPassesAndEveryStartingPointFails() {
    Api api = server.api().bearing(ADMIN_KEY);
    Map<String, String> course = Map.of("libraryId", "srl-tutorial");
    assertThat(api.post("/tests/run", course).json().path("passed").asInt()).isEqualTo(10);

    JsonNode ruleSets = api.get("/rule-sets?libraryId=srl-tutorial").json().path("items");
    ruleSets.forEach(
        one ->
            api.put("/rule-sets/" + one.path("id").asText(), Map.of("currentVersion", 1))
                .expect(200));
    JsonNode fromTheStart = api.post("/tests/run", course).json();
    ruleSets.forEach(
        one ->
            api.put(
                    "/rule-sets/" + one.path("id").asText(),
                    Map.of("currentVersion", one.path("currentVersionNumber")))
                .expect(200));

    assertThat(fromTheStart.path("failed").asInt()).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"views", "console"})
  void theMainPathsWork(String suite) throws Exception {
    run(suite, server);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"tutorial", "screens", "publishing", "narrow", "sign-in"})
  void theOtherScreensWork(String suite) throws Exception {
    run(suite, server);
  }

  @Tag("slow")
  @Test
  void aServerOnTrialWorks() throws Exception {
    try (TestServer trial =
        withExamples().env("SQLIB_AUTH_MODE", "dry-run").env("MCP_READ_ONLY", "1").start()) {
      run("trial", trial);
    }
  }

  @Tag("slow")
  @Test
  void aReducedServerWorksUnderAPathPrefix() throws Exception {
    String off = "features: {rules: false, groups: false, discovery: false, mcp: false}";
    try (TestServer reduced = withExamples().env("SQLIB_PATH_PREFIX", "/sqlib").yaml(off).start()) {
      run("reduced", reduced);
    }
  }

  private static void run(String suite, TestServer target) throws Exception {
    Prerequisites.require(
        ConsoleServlet.isBuilt(), "The TypeScript is not built: build with Maven");
    Prerequisites.program("chromium");
    Path log = folder.resolve(suite + ".log");
    ProcessBuilder command =
        new ProcessBuilder(
                Prerequisites.program("node").toString(), "run-tests.js", "browser", suite)
            .directory(Prerequisites.checkout().resolve("sqlib-app/src/main/ui").toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "SQLIB_URL", target.base().toString().replaceFirst("/$", ""),
                "SQLIB_TOKEN", ADMIN_KEY,
                "SQLIB_ISSUER", issuer.url(),
                "SQLIB_USER_TOKEN", issuer.token("reader")));
    Process node = command.start();
    try {
      boolean passed = node.waitFor(10, TimeUnit.MINUTES) && node.exitValue() == 0;
      assertThat(passed).as(Files.readString(log)).isTrue();
    } finally {
      node.descendants().forEach(ProcessHandle::destroy);
      node.destroy();
    }
  }
}
