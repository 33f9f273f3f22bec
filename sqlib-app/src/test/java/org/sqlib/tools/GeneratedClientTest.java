package org.sqlib.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.TestServer;
import org.sqlib.json.Json;
import org.sqlib.mcp.NodePrograms;

class GeneratedClientTest {
  @Test
  void aClientGeneratedFromTheOpenApiDocumentCallsATool() throws Exception {
    Shelf shelf = Shelf.on(TestServer.shared().api());
    shelf.publish(Shelf.BY_REGION, Shelf.REGION_TOOL);
    shelf.publish("ASK {}", "{'name':'truth'}");
    shelf.publish("DESCRIBE ex:a", "{'name':'graph'}");
    shelf.publish("CLEAR ALL", "{'name':'clear'}");

    String printed =
        NodePrograms.run(
            "generated-client.js", List.of(shelf.api().base().toString(), shelf.slug()), Map.of());

    assertThat(Json.parse(printed))
        .isEqualTo(Shelf.json("{'get':['Birch','Cedar'],'post':['Cedar'],'refusal':'limit'}"));
  }
}
