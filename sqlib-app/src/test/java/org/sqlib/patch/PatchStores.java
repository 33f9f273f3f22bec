package org.sqlib.patch;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.resultset.ResultsReader;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** A server with a scratch backend and one in front of Fuseki, and ways to patch them. */
public final class PatchStores implements AutoCloseable {
  /** The two ways in which a patch is made. */
  public enum Kind {
    MEMORY,
    FUSEKI
  }

  private final TestServer server;
  private final FusekiServer fuseki;
  private final Map<Kind, String> backends;

  public PatchStores(Path folder) {
    server = TestServer.builder().embeddedIn(folder).start();
    fuseki =
        FusekiServer.create()
            .loopback(true)
            .port(0)
            .add("/data", DatasetGraphFactory.createTxnMem())
            .build()
            .start();
    String url = "http://localhost:" + fuseki.getHttpPort() + "/data";
    backends =
        Map.of(
            Kind.MEMORY, create("jena-memory", Map.of("sources", List.of(), "scratch", true)),
            Kind.FUSEKI,
                create("sparql-remote", Map.of("queryEndpoint", url, "updateEndpoint", url)));
  }

  public Api api() {
    return server.api();
  }

  public String backend(Kind kind) {
    return backends.get(kind);
  }

  public String create(String type, Map<String, Object> config) {
    return api().create("/backends", Map.of("name", type, "backendType", type, "config", config));
  }

  public void update(String backend, String text) {
    api().post("/update", Map.of("backendId", backend, "update", text)).expect(200);
  }

  public Api.Reply preview(String backend, String text) {
    return api().post("/patches/preview", Map.of("backendId", backend, "update", text));
  }

  public Api.Reply apply(Api.Reply preview) {
    return api().post("/patches/apply", Map.of("patchId", preview.expect(200).json().get("id")));
  }

  public Api.Reply revert(Api.Reply preview) {
    return api().post("/patches/revert", Map.of("patchId", preview.expect(200).json().get("id")));
  }

  public DatasetGraph contents(String backend) {
    String everything = "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }";
    String json =
        api().post("/sparql", Map.of("backendId", backend, "query", everything)).expect(200).text();
    DatasetGraph contents = DatasetGraphFactory.create();
    ResultsReader.create()
        .lang(ResultSetLang.RS_JSON)
        .build()
        .readRowSet(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)))
        .forEachRemaining(
            row ->
                contents.add(
                    row.contains("g") ? row.get("g") : Quad.defaultGraphIRI,
                    row.get("s"),
                    row.get("p"),
                    row.get("o")));
    return contents;
  }

  @Override
  public void close() {
    server.close();
    fuseki.stop();
  }
}
