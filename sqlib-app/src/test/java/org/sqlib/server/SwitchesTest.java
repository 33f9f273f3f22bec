package org.sqlib.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.operation.Operation;

class SwitchesTest {
  private static final String PING = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}";

  @Test
  void aFeatureThatIsOffHasNoRoutesOrTools() {
    String off =
        "features: {rules: false, groups: false, discovery: false, console: false, mcp: false}";
    try (TestServer server = TestServer.builder().yaml(off).start()) {
      Api api = server.api();

      assertThat(server.services().operations())
          .map(Operation::name)
          .contains("execute_run")
          .noneMatch(name -> name.matches("(srl|rules|ruleSets|queryGroups|catalog)_.*"));
      assertThat(api.get("/openapi.json").text())
          .doesNotContain("/srl/", "/query-groups", "\"/mcp");
      api.post("/srl/analyze", Map.of("srl", "")).problem(404);
      api.post("/mcp", PING).problem(404);
      api.get("/").problem(404);
    }
  }

  @Test
  void withoutRestOnlyMcpAndHealthAnswerAndAPathPrefixHolds() {
    String settings = "features: {rest: false}\nserver: {applicationContextPath: /sqlib}";
    try (TestServer server = TestServer.builder().yaml(settings).start()) {
      Api api = server.api();

      assertThat(server.base().getPath()).isEqualTo("/sqlib");
      api.get("/health").expect(200);
      api.get("/libraries").problem(404);
      api.get("/openapi.json").problem(404);
      assertThat(api.post("/mcp", PING).text()).contains("jsonrpc");
    }
  }
}
