package org.sqlib.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.mcp.WireClient;
import org.sqlib.spi.kit.Prerequisites;

class ViewsTest {
  @BeforeAll
  static void requireAssets() {
    Prerequisites.require(
        ConsoleServlet.isBuilt(), "The TypeScript is not built: build with Maven");
  }

  private static List<ViewChecks.Check> smoke(TestServer server, String path)
      throws InterruptedException {
    return ViewChecks.run(server.base().resolve(path), "");
  }

  @Test
  void everyViewMeetsWhatHostsNeed() throws InterruptedException {
    List<ViewChecks.Check> checks = smoke(TestServer.shared(), "/mcp");

    assertThat(checks).allMatch(ViewChecks.Check::passed);
    for (String view : List.of("result", "bench", "tutorial")) {
      assertThat(checks).anyMatch(check -> check.claim().startsWith("ui://sqlib/" + view));
    }
  }

  @Test
  void theSmokeTestFailsWithViewsOff() throws InterruptedException {
    try (TestServer server = TestServer.builder().env("MCP_APPS", "off").start()) {
      assertThat(smoke(server, "/mcp"))
          .contains(new ViewChecks.Check("Some tools are bound to a view: 0", false));
      assertThatThrownBy(() -> smoke(server, "/health")).hasMessageContaining("not in MCP");
    }
  }

  @Test
  void theBenchLearnsThatItCannotSave() {
    try (TestServer server = TestServer.builder().env("MCP_READ_ONLY", "1").start()) {
      JsonNode result =
          WireClient.at(server.base().resolve("/mcp")).inSession().call("app_bench_open", Map.of());

      assertThat(result.at("/structuredContent/readOnly").asBoolean()).isTrue();
    }
  }

  @Test
  void theBenchOpensOnASavedQuerysOwnLibrary() {
    Api api = TestServer.shared().api();
    String library = api.library("bench");
    String query = api.query(library, "all", "ASK {}");

    assertThat(api.post("/apps/bench", Map.of("queryId", query)).json().path("libraryId").asText())
        .isEqualTo(library);
    assertThat(
            api.post("/apps/bench", Map.of("queryId", query, "libraryId", api.library("other")))
                .problem(400))
        .contains("another library");
  }

  @Test
  void theConsoleIsRevalidatedAndRunsOnlyItsOwnScript() {
    Api api = TestServer.shared().api();
    Api.Reply page = api.get("/").expect(200);

    assertThat(page.header("Content-Security-Policy"))
        .contains("script-src 'self';", "frame-ancestors 'none'");
    api.with("If-None-Match", page.header("ETag")).get("/mcp-server").expect(304);
    api.get("/console/result.view.html").problem(404);
  }
}
