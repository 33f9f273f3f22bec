package org.sqlib.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.TestServer;

/** The official suite's scenarios that need none of its own test server's tools or resources. */
@Tag("slow")
class ConformanceTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "server-initialize",
        "ping",
        "logging-set-level",
        "tools-list",
        "resources-list",
        "prompts-list",
        "server-sse-multiple-streams",
        "dns-rebinding-protection"
      })
  void passes(String scenario) throws Exception {
    NodePrograms.requireVersion(22);
    String report =
        NodePrograms.run(
            "node_modules/.bin/conformance",
            List.of("server", "--url", TestServer.shared().base() + "/mcp", "--scenario", scenario),
            Map.of());
    assertThat(report).containsPattern("Passed: ([1-9])/\\1, 0 failed");
  }
}
