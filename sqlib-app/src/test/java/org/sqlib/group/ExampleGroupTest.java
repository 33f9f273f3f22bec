package org.sqlib.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Bundles;
import org.sqlib.bundle.Folder;
import org.sqlib.bundle.PushRequest;
import org.sqlib.mcp.WireClient;
import org.sqlib.spi.kit.Prerequisites;

class ExampleGroupTest {
  private static final Path EXAMPLE = Prerequisites.checkout().resolve("examples/with-fuseki");

  @Test
  void joinsFusekiWithMemoryThroughRulesAsAnMcpTool() throws IOException {
    var rivers = RDFParser.source(EXAMPLE.resolve("rivers.ttl")).toDatasetGraph();
    FusekiServer fuseki =
        FusekiServer.create().loopback(true).port(0).add("/rivers", rivers).build().start();
    try {
      TestServer server = TestServer.shared();
      Api api = server.api();
      Object config =
          Map.of("queryEndpoint", "http://127.0.0.1:" + fuseki.getHttpPort() + "/rivers");
      api.create(
          "/backends", Map.of("name", "rivers", "backendType", "sparql-remote", "config", config));
      server
          .services()
          .shared(Bundles.class)
          .push(Caller.LOCAL, PushRequest.of(Folder.read(EXAMPLE.resolve("catchments")).whole()));
      WireClient agent = WireClient.at(URI.create(server.base() + "/mcp/catchments")).inSession();

      String answer =
          WireClient.text(agent.call("towns-upstream", Map.of("water", "ex:Mediterranean")));

      assertThat(answer)
          .containsSubsequence("Avignon", "Besançon", "Mâcon")
          .doesNotContain("Nantes");
      assertThat(api.get("/tools/catchments/towns-upstream?water=ex:Loire").column("town"))
          .containsExactly("Vichy");
    } finally {
      fuseki.stop();
    }
  }
}
