package org.sqlib.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.servers.Oxigraph;

class GraphLoadingTest {
  private final Api api = TestServer.shared().api();
  private final String library = api.library("Loading");
  private final String first = api.dataGraph(library, "<a:s> <a:p> 'one', 'två' .");

  @Test
  void addsToAndReplacesAGraphInOxigraph(@TempDir Path folder) throws IOException {
    try (Oxigraph store = new Oxigraph(folder)) {
      String backend =
          api.create(
              "/backends",
              Map.of(
                  "name",
                  "o",
                  "backendType",
                  "oxigraph-http",
                  "config",
                  Map.of("url", store.url())));
      Stores.update(api, backend, "DROP ALL").expect(200);
      String load = "/backends/" + backend + "/load";
      String second = api.dataGraph(library, "<a:s> <a:p> 'three' .");

      assertThat(api.post(load, Map.of("dataGraphId", first, "graph", "a:g")).expect(200).text())
          .isEqualTo("{\"tripleCount\":2}");
      api.post(load, Map.of("dataGraphId", second, "graph", "a:g")).expect(200);
      assertThat(values(backend)).containsExactlyInAnyOrder("one", "två", "three");
      api.post(load, Map.of("dataGraphId", second, "graph", "a:g", "replace", true)).expect(200);
      assertThat(values(backend)).containsExactly("three");

      String quads = api.member("/data-graphs", library, "quads");
      api.with("Content-Type", "application/n-quads")
          .post("/data-graphs/" + quads + "/versions", "<a:s> <a:p> <a:o> <a:h> .")
          .expect(201);
      assertThat(
              api.post(load, Map.of("dataGraphId", quads, "graph", "a:g", "replace", true))
                  .problem(400))
          .contains("named graph");
      api.post(load, Map.of("dataGraphId", library, "graph", "a:g", "replace", true)).problem(404);
      api.post(load, Map.of("graph", "a:g", "replace", true)).problem(400);
      assertThat(values(backend)).containsExactly("three");
    }
  }

  @Test
  void aBackendWithoutTheCapabilitySaysWhatToDoInstead() {
    String load = "/backends/" + api.memoryBackend(first) + "/load";
    assertThat(api.post(load, Map.of("dataGraphId", first)).problem(400))
        .contains("cannot load graphs");
  }

  private List<String> values(String backend) {
    return Stores.query(api, backend, "SELECT ?x { GRAPH ?g { ?s ?p ?x } }").column("x");
  }
}
