package org.sqlib.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sqlib.mcp.Atlas.ZURICH;
import static org.sqlib.mcp.Atlas.ZURICH_ROWS;
import static org.sqlib.mcp.WireClient.request;
import static org.sqlib.mcp.WireClient.toolCall;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.TestServer;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PublicationsTest {
  private static final String ORIGIN = "https://app.example";
  private static final String LIST_CHANGED = "notifications/tools/list_changed";

  private static TestServer.Builder settings;
  private static TestServer server;
  private static Atlas atlas;

  @BeforeAll
  static void start() {
    settings =
        TestServer.builder()
            .env("SQLIB_CORS_ORIGINS", ORIGIN)
            .yaml("server: {shutdownGracePeriod: 30s}");
    server = settings.start();
    atlas = Atlas.create(server.api(), "atlas");
    atlas.publish(
        "largest",
        "SELECT ?city { ?city ex:population ?people } ORDER BY DESC(?people) LIMIT 0002 OFFSET 0000",
        Map.of(),
        "ranking");
    atlas.publish(
        "forget",
        "DELETE { ?city ?p ?o } WHERE { VALUES ?city { UNDEF } ?city ?p ?o }",
        Map.of("city", Map.of("kind", "iri")));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static WireClient at(TestServer where, String path) {
    return WireClient.at(where.base().resolve(path));
  }

  private static WireClient at(String path) {
    return at(server, path).stateless();
  }

  private static void assertUncallable(WireClient client, String tool) {
    assertThat(client.toolNames()).doesNotContain(tool);
    assertThat(client.ask(toolCall(tool, ZURICH)).at("/error/code").asInt()).isEqualTo(-32602);
  }

  @Test
  void aLibrarysEndpointHasItsToolsAlone() {
    WireClient client = at("/mcp/atlas");
    assertThat(client.toolNames()).containsExactly("forget", "largest", "population");
    assertThat(client.succeed("population", ZURICH).get("rows")).hasToString(ZURICH_ROWS);
    assertThat(client.fail("population", Map.of("town", "ex:bern")).get("detail").asText())
        .contains("town");
    assertThat(client.tool("population").at("/annotations/readOnlyHint").asBoolean()).isTrue();
    assertThat(client.tool("forget").at("/annotations/destructiveHint").asBoolean()).isTrue();
    assertThat(client.guide()).doesNotContain("queries_", "execute_run", "tools_");
    assertUncallable(client, "libraries_list");
    assertUncallable(client, "atlas__population");
    assertThat(at("/mcp/" + atlas.libraryId()).succeed("population", ZURICH).get("rows"))
        .hasSize(1);
    assertThat(at(server, "/mcp/nowhere").post(WireClient.initialize("2025-11-25")).statusCode())
        .isEqualTo(404);
  }

  @Test
  void theRootHasThemUnderTheSlug() {
    assertThat(at("/mcp").toolNames()).contains("libraries_list", "atlas__population");
    assertThat(at("/mcp").succeed("atlas__population", ZURICH).get("rows"))
        .hasToString(ZURICH_ROWS);
    assertThat(at("/mcp?toolsets=published").toolNames())
        .isNotEmpty()
        .allMatch(name -> name.contains("__"));
    for (String name : List.of("population", "__", "atlas__", "nowhere__population", "\0__\0")) {
      assertThat(
              at(server, "/mcp").inSession().ask(toolCall(name, ZURICH)).at("/error/code").asInt())
          .isEqualTo(-32602);
    }
  }

  @Test
  void tagsNarrowALibrary() {
    WireClient client = at(server, "/mcp/atlas?tags=ranking,%00").inSession();
    assertThat(client.toolNames()).containsExactly("largest");
    assertUncallable(client, "population");
    assertThat(
            client
                .movedTo(server.base().resolve("/mcp/atlas"))
                .post(request("ping", Map.of()))
                .statusCode())
        .isEqualTo(404);
  }

  @Test
  void aPagedToolSaysWhereItsNextPageStarts() {
    JsonNode first = at("/mcp/atlas").succeed("largest", Map.of());
    assertThat(first.get("rows")).hasSize(2);
    JsonNode last = at("/mcp/atlas").succeed("largest", Map.of("offset", first.get("next_offset")));
    assertThat(last.get("rows")).hasToString("[[\"ex:sion\"]]");
    assertThat(last.has("next_offset")).isFalse();
  }

  @Test
  void exploringReachesToolsThatItDoesNotList() {
    WireClient client = at("/mcp?toolsets=explore");
    assertUncallable(client, "atlas__population");
    assertThat(
            client
                .succeed("tools_list", Map.of("slug", "atlas", "query", "population"))
                .at("/items/0/name")
                .asText())
        .isEqualTo("population");
    assertThat(
            client
                .succeed("tools_get", Map.of("slug", "atlas", "name", "population"))
                .at("/inputSchema/properties")
                .has("city"))
        .isTrue();
    assertThat(
            client
                .succeed(
                    "tools_call",
                    Map.of("slug", "atlas", "name", "population", "arguments", ZURICH))
                .get("rows"))
        .hasToString(ZURICH_ROWS);
    client.fail("tools_call", Map.of("slug", "atlas", "name", "forget", "arguments", ZURICH));
  }

  @Test
  void theOperatorCanTakeASurfaceOrAllWritingAway() {
    try (TestServer other =
        settings.env("MCP_CATALOGUE", "published").env("MCP_READ_ONLY", "1").start()) {
      WireClient root = at(other, "/mcp").inSession();
      assertThat(root.toolNames()).contains("atlas__population");
      assertUncallable(root, "libraries_list");
      assertUncallable(root, "atlas__forget");
      assertUncallable(at(other, "/mcp/atlas").stateless(), "forget");
      assertThat(root.guide()).contains("read-only");
    }
    try (TestServer other = settings.env("MCP_CATALOGUE", "catalogue").start()) {
      WireClient root = at(other, "/mcp").inSession();
      assertUncallable(root, "atlas__population");
      assertUncallable(root, "execute_update");
      assertThat(root.tools())
          .isNotEmpty()
          .allMatch(tool -> tool.at("/annotations/readOnlyHint").asBoolean());
      assertThat(at(other, "/mcp/atlas").post(WireClient.initialize("2025-11-25")).statusCode())
          .isEqualTo(404);
    } finally {
      settings.env("MCP_CATALOGUE", "both").env("MCP_READ_ONLY", "0");
    }
  }

  @Test
  void everyReplicaTellsJustTheClientsWhoseListChanged() throws IOException {
    Atlas growing = Atlas.create(server.api(), "growing");
    Stream<String> bystander;
    try (TestServer replica = server.replica();
        Stream<String> inSession = at(replica, "/mcp/growing").inSession().listen();
        Stream<String> stateless = at(replica, "/mcp").stateless().listen()) {
      bystander = at(replica, "/mcp/atlas").inSession().listen();
      Iterator<JsonNode> subscription = WireClient.events(stateless).iterator();
      assertThat(subscription.next().get("method").asText()).endsWith("acknowledged");

      growing.publish("anything", "ASK {}", Map.of());

      JsonNode notice = WireClient.events(inSession).findFirst().orElseThrow();
      assertThat(notice.get("method").asText()).isEqualTo(LIST_CHANGED);
      ProtocolSchemas.assertConforms("2025-11-25", "ToolListChangedNotification", notice);
      ProtocolSchemas.assertConforms(
          Revisions.STATELESS, "ToolListChangedNotification", subscription.next());
      assertThat(
              at(replica, "/mcp/growing")
                  .stateless()
                  .succeed("anything", Map.of())
                  .get("boolean")
                  .asBoolean())
          .isTrue();
    }
    // Stopping the replica ended this stream cleanly.
    try (bystander) {
      assertThat(WireClient.events(bystander)).isEmpty();
    }
  }

  @Test
  void cancellingStopsARunningQuery() throws Exception {
    String patterns =
        IntStream.range(0, 24)
            .mapToObj(n -> "?s%1$d ?p%1$d ?o%1$d .".formatted(n))
            .collect(Collectors.joining());
    Atlas.create(server.api(), "slow")
        .publish("endless", "SELECT (COUNT(*) AS ?n) {" + patterns + "}", Map.of());
    WireClient client = at(server, "/mcp/slow").inSession();
    var call = client.begin(toolCall("endless", Map.of()));
    assertThatThrownBy(() -> call.get(1, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);

    client.post(WireClient.notification("notifications/cancelled", Map.of("requestId", 1)));

    // The reply ends when the query has, and its own deadline is a minute away.
    assertThat(WireClient.events(call.get(30, TimeUnit.SECONDS).body().lines())).isEmpty();
  }

  @Test
  void aChangeOfGrantsIsAnnounced() {
    try (Stream<String> stream = at(server, "/mcp/atlas").inSession().listen()) {
      server
          .api()
          .create(
              "/grants",
              Map.of(
                  "subject",
                  "group:readers",
                  "libraryId",
                  atlas.libraryId(),
                  "rights",
                  List.of("execute")));
      assertThat(WireClient.events(stream).findFirst().orElseThrow().get("method").asText())
          .isEqualTo(LIST_CHANGED);
    }
  }

  @Test
  void onlyAListedOriginGetsInAndItCanReadTheSessionId() {
    var hello = WireClient.initialize("2025-11-25");
    assertThat(at(server, "/mcp").with("Origin", "https://other.example").post(hello).statusCode())
        .isEqualTo(403);
    var welcome = at(server, "/mcp").with("Origin", ORIGIN).post(hello);
    assertThat(welcome.headers().firstValue("Access-Control-Expose-Headers").orElseThrow())
        .containsIgnoringCase("mcp-session-id");
  }
}
