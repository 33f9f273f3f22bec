package org.sqlib.operations;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.backup.Backup;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.spi.kit.Prerequisites;

/**
 * An installation with something of every kind. After a new migration, run {@link #main} with a new
 * folder under {@code src/test/resources/formats}, and leave the older folders as they are.
 */
final class Sample {
  static final String AWKWARD = "tab\t line\r\n\\.\n\\N back\\slash é 水 🌊";

  private static final List<String> VERSIONED =
      List.of(
          "queries",
          "data-graphs",
          "argument-sets",
          "rules",
          "data-blocks",
          "rule-sets",
          "query-groups",
          "tests");

  private Sample() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Path data = TestDatabases.dataDirectory(Files.createTempDirectory("sqlib-sample"));
    try (TestServer server = start(data)) {
      Files.writeString(folder.resolve("answers.json"), Json.write(answers(server.api())) + "\n");
    }
    Backup.write(new DatabaseSettings(null, null, null, data), folder.resolve("database.sqlib.gz"));
    System.exit(0);
  }

  static TestServer start(Path data) {
    TestServer server =
        TestServer.builder()
            .embeddedIn(data)
            .yaml(
                "folders: ["
                    + Json.write(Prerequisites.checkout().resolve("examples/cities").toString())
                    + "]")
            .start();
    Api api = server.api();
    String library =
        api.create(
            "/libraries",
            Map.of(
                "name",
                "Rivers",
                "description",
                AWKWARD,
                "prefixes",
                Map.of("ex", "https://example.org/")));
    String backend =
        api.memoryBackend(
            api.dataGraph(
                library,
                "PREFIX : <https://example.org/> :Saône a :River ; :into :Rhône . :Doubs a :River ; :into :Saône ; :note \"a\\u0000b\"@en ."));
    api.put("/libraries/" + library, Map.of("defaultBackend", backend)).expect(200);
    addMembers(api, library);
    addPatch(api);
    String key =
        api.post("/keys", Map.of("name", "reports")).expect(201).json().get("subject").asText();
    api.create(
        "/grants", Map.of("subject", key, "libraryId", library, "rights", List.of("execute")));
    api.create(
        "/grants",
        Map.of(
            "subject",
            "group:hydrology",
            "backendId",
            backend,
            "rights",
            List.of("query:saved"),
            "libraries",
            List.of(library)));
    api.post("/catalog/annotate", Map.of("id", backend, "description", "Which river joins which"))
        .expect(200);
    api.with("Accept", "application/json, text/event-stream")
        .post(
            "/mcp",
            """
            {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {},
             "protocolVersion": "2025-06-18", "clientInfo": {"name": "sample", "version": "1"}}}
            """)
        .expect(200);
    // Only an embedder, and the whole set of examples, would fill these.
    server
        .services()
        .database()
        .jdbi()
        .useHandle(
            handle -> {
              handle.execute(
                  "INSERT INTO embedding VALUES ('sample', 'ab', '{0.1,-3.4e38,1e-45}')");
              handle.execute("INSERT INTO examples_offered VALUES (true)");
            });
    return server;
  }

  private static void addMembers(Api api, String library) {
    String tag = api.member("/tags", library, "water");
    String query = api.query(library, "joins", "SELECT ?river { ?river ex:into ?other }");
    api.saveVersion(
            query,
            "SELECT ?river { VALUES ?other { UNDEF } ?river ex:into ?other } ORDER BY ?river")
        .expect(201);
    api.post(
            "/queries/" + query + "/versions",
            Map.of(
                "makeCurrent",
                false,
                "queryVersion",
                Map.of("queryString", "ASK {}", "comment", AWKWARD)))
        .expect(201);
    api.put("/queries/" + query, Map.of("tags", List.of(tag))).expect(200);
    save(
        api,
        library,
        "/argument-sets",
        "argumentSetVersion",
        Json.parse(
            """
        {"arguments": [{"head": {"vars": ["other"]}, "results": {"bindings":
          [{"other": {"type": "uri", "value": "https://example.org/Rhône"}}]}}]}
        """));
    String prefix = "PREFIX : <https://example.org/> ";
    String rule =
        save(
            api,
            library,
            "/rules",
            "ruleVersion",
            Map.of("srl", prefix + "RULE { ?b :fedBy ?a } WHERE { ?a :into ?b }"));
    String block =
        save(
            api,
            library,
            "/data-blocks",
            "dataBlockVersion",
            Map.of("srl", prefix + "DATA { :Marne :into :Seine }"));
    save(
        api,
        library,
        "/rule-sets",
        "ruleSetVersion",
        Map.of("rules", List.of(rule), "dataBlocks", List.of(block)));
    save(
        api,
        library,
        "/query-groups",
        "queryGroupVersion",
        Map.of(
            "nodes",
            List.of(Map.of("key", "only", "targetId", query)),
            "edges",
            List.of(),
            "output",
            "only"));
  }

  private static void addPatch(Api api) {
    String scratch = api.scratchBackend();
    JsonNode preview =
        api.post(
                "/patches/preview",
                Map.of("backendId", scratch, "update", "INSERT DATA { <urn:a> <urn:b> 1 }"))
            .json();
    api.post("/patches/apply", Map.of("patchId", preview.get("id"))).expect(200);
  }

  private static String save(
      Api api, String library, String collection, String wrapper, Object content) {
    String versions = collection + "/" + api.member(collection, library, "sample") + "/versions";
    return api.post(versions, Map.of(wrapper, content))
        .expect(201)
        .json()
        .get(wrapper)
        .get("id")
        .asText();
  }

  /** What the server says of all that it stores, by path. */
  static ObjectNode answers(Api api) {
    ObjectNode answers = Json.object();
    for (String list : List.of("/libraries", "/backends", "/tags", "/keys", "/grants")) {
      answers.set(list, api.get(list).expect(200).json());
    }
    for (JsonNode backend : answers.get("/backends").get("items")) {
      String patches = "/patches?backendId=" + backend.get("id").asText();
      answers.set(patches, api.get(patches).expect(200).json());
    }
    for (String collection : VERSIONED) {
      JsonNode entities = api.get("/" + collection).expect(200).json();
      answers.set("/" + collection, entities);
      for (JsonNode entity : entities.get("items")) {
        String versions = "/%s/%s/versions".formatted(collection, entity.get("id").asText());
        for (JsonNode version : api.get(versions).expect(200).json().get("items")) {
          String path = versions + "/" + version.get("version");
          answers.set(path, api.get(path).expect(200).json());
        }
      }
    }
    return answers;
  }
}
