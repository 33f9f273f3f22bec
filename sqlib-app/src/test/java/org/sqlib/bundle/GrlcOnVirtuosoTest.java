package org.sqlib.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.spi.kit.servers.Virtuoso;

/** What the importer takes for Virtuoso's dialect, put to a real Virtuoso on this machine. */
@Tag("slow")
class GrlcOnVirtuosoTest {
  @Test
  void virtuosoRunsWhatIsKeptInItsDialect(@TempDir Path folder) throws IOException {
    Bundle shared = Folder.readGrlc(Prerequisites.sharedData("grlc")).whole();
    try (Virtuoso store = new Virtuoso(Files.createDirectory(folder.resolve("store")));
        TestServer server = TestServer.builder().start()) {
      Api api = server.api();
      Map<String, String> config =
          Map.of("queryEndpoint", store.endpoint(), "updateEndpoint", store.endpoint());
      String backend =
          api.create(
              "/backends",
              Map.of("name", "local", "backendType", "sparql-remote", "config", config));
      api.post("/libraries/push", PushRequest.of(shared.boundTo("local"))).expect(200);

      List<String> ran = new ArrayList<>();
      List<String> refused = new ArrayList<>();
      for (Item item : shared.items()) {
        for (Item.Revision version : item.versions()) {
          if (version.content().has("vendorSyntax")) {
            // No request may leave for an endpoint that the files name.
            assertThat(version.content().get("queryString").asText())
                .doesNotContainPattern("(?i)\\b(SERVICE|DEFINE)\\s");
            Api.Reply reply = api.get("/tools/grlc/" + version.content().at("/tool/name").asText());
            (reply.status() == 200 ? ran : refused).add(item.name() + ": " + reply.text());
          }
        }
      }
      // Virtuoso 7.2.5 does not let a query declare bif:, as two of these do. 7.2.16 does.
      assertThat(refused)
          .hasSizeLessThanOrEqualTo(2)
          .allMatch(why -> why.contains("'bif:' are reserved"));
      assertThat(ran).hasSize(32 - refused.size());

      String data = "INSERT DATA { GRAPH <a:g> { <a:1> <a:p> 1, 2, 3 . <a:2> <a:p> 3 } }";
      api.post("/update", Map.of("update", data, "backendId", backend)).expect(200);
      Path own = Files.createDirectory(folder.resolve("own"));
      Files.writeString(
          own.resolve("counts.rq"),
          "#+ endpoint: "
              + store.endpoint()
              + "\nSELECT ?s, COUNT(*) AS ?n { ?s <a:p> ?o FILTER(?o > ?_min_integer) } ORDER BY ?s");
      api.post("/libraries/push", PushRequest.of(Folder.readGrlc(own).whole())).expect(200);
      assertThat(api.get("/tools/own/counts?min=1").column("n")).containsExactly("2", "1");
    }
  }
}
