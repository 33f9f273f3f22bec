package org.sqlib.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.riot.RDFLanguages;
import org.sqlib.Api;
import org.sqlib.json.Json;

/** Two loaded servers, and the same question as each of their doors takes it. */
record Setup(
    URI fuseki,
    URI sqlib,
    long fusekiPid,
    long sqlibPid,
    String key,
    String database,
    String remoteBackend,
    Map<String, String> queryIds) {
  private static final String PERSON = People.NS + "person/" + Request.N;

  static Setup load(Peer fuseki, Peer sqlib, String key, Path data, long triples)
      throws IOException {
    byte[] body = Files.readAllBytes(data);
    String type = RDFLanguages.pathnameToLang(data.toString()).getHeaderString();
    Api api = new Api(sqlib.base()).bearing(key);
    String library = api.create("/libraries", Map.of("name", "bench", "slug", "bench"));
    String graph = api.member("/data-graphs", library, "people");
    long fusekiHeap = fuseki.liveHeap();
    long sqlibHeap = sqlib.liveHeap();

    long start = System.nanoTime();
    new Api(fuseki.base()).with("Content-Type", type).post("/data?default", body).expect(200);
    long fusekiLoaded = System.nanoTime();
    api.with("Content-Type", type).post("/data-graphs/" + graph + "/versions", body).expect(201);
    long saved = System.nanoTime();
    String memory = api.memoryBackend(graph);
    api.post("/sparql", Map.of("query", "ASK {}", "backendId", memory)).expect(200);
    System.out.printf(
        "Loading %,d triples: sqlib %.1f s to save and %.1f s to open; Fuseki %.1f s%n",
        triples,
        (saved - fusekiLoaded) / 1e9,
        (System.nanoTime() - saved) / 1e9,
        (fusekiLoaded - start) / 1e9);
    System.out.printf(
        "Heap for each triple: sqlib %d bytes; Fuseki %d%n",
        (sqlib.liveHeap() - sqlibHeap) / triples, (fuseki.liveHeap() - fusekiHeap) / triples);

    Map<String, String> queryIds = new HashMap<>();
    for (Workload workload : Workload.values()) {
      queryIds.put(workload.name(), publish(api, library, memory, workload));
    }
    var endpoint = Map.of("queryEndpoint", fuseki.base() + "/data");
    String remote =
        api.create(
            "/backends",
            Map.of("name", "fuseki", "backendType", "sparql-remote", "config", endpoint));
    return new Setup(
        fuseki.base(),
        sqlib.base(),
        fuseki.process().pid(),
        sqlib.process().pid(),
        key,
        data.resolveSibling("database").toString(),
        remote,
        queryIds);
  }

  private static String publish(Api api, String library, String backend, Workload workload) {
    String name = workload.toolName();
    String id =
        api.create(
            "/queries",
            Map.of("name", name, "isPartOf", List.of(library), "defaultBackend", backend));
    var params = workload.takesPerson() ? Map.of("person", Map.of("kind", "iri")) : Map.of();
    var tool = Map.of("name", name, "description", "A benchmark.", "params", params);
    var version = Map.of("queryString", workload.with("UNDEF"), "tool", tool);
    api.post("/queries/" + id + "/versions", Map.of("queryVersion", version)).expect(201);
    return id;
  }

  Api api() {
    return new Api(sqlib).bearing(key);
  }

  Request direct(Workload workload, String accept) {
    String query = encode(workload.with("<" + PERSON + ">"));
    return new Request(new Api(fuseki, Map.of("Accept", accept)), "/data?query=" + query, "");
  }

  Request tool(Workload workload, String accept) {
    String arguments = workload.takesPerson() ? "?person=" + encode(PERSON) : "";
    Api api = new Api(sqlib, Map.of("Accept", accept)).bearing(key);
    return new Request(api, "/tools/bench/" + workload.toolName() + arguments, "");
  }

  Request execute(Workload workload, boolean remote) {
    return execute(workload, remote, workload.takesPerson() ? List.of(PERSON) : List.of());
  }

  Request execute(Workload workload, boolean remote, List<String> people) {
    Map<String, Object> body = new HashMap<>(Map.of("targetId", queryIds.get(workload.name())));
    if (remote) {
      body.put("backendId", remoteBackend);
    }
    if (!people.isEmpty()) {
      var rows =
          people.stream()
              .map(iri -> Map.of("person", Map.of("type", "uri", "value", iri)))
              .toList();
      var head = Map.of("vars", List.of("person"));
      body.put("arguments", List.of(Map.of("head", head, "results", Map.of("bindings", rows))));
    }
    return new Request(api(), "/execute", Json.write(body));
  }

  Request mcp(Workload workload) {
    return mcp(
        "tools/call", Map.of("name", workload.toolName(), "arguments", Map.of("person", PERSON)));
  }

  Request mcp(String method, Object params) {
    Api client = api().with("Accept", "application/json, text/event-stream");
    String session = client.post("/mcp/bench", initialize()).expect(200).header("Mcp-Session-Id");
    return new Request(client.with("Mcp-Session-Id", session), "/mcp/bench", rpc(method, params));
  }

  static String initialize() {
    return rpc(
        "initialize",
        Map.of(
            "protocolVersion", "2025-11-25",
            "capabilities", Map.of(),
            "clientInfo", Map.of("name", "bench", "version", "1")));
  }

  private static String rpc(String method, Object params) {
    return Json.write(
        Map.of("jsonrpc", "2.0", "id", Request.N, "method", method, "params", params));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("%40N%40", Request.N);
  }
}
