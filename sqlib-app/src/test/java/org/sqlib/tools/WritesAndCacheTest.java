package org.sqlib.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.tools.Shelf.json;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.TestServer;

class WritesAndCacheTest {
  private static final String STAMPED =
      "SELECT ?name (STRUUID() AS ?stamp) { VALUES ?town { UNDEF } ?town ex:name ?name } ORDER BY ?name";
  private static final String CACHED =
      "{'name':'names','cacheSeconds':600,'params':{'town':{'kind':'iri','required':false}}}";
  private static final String FORGET =
      "DELETE { ?town ?field ?value } WHERE { VALUES (?town ?field) { (UNDEF UNDEF) } ?town ?field ?value }";
  private static final String FORGET_TOOL =
      "{'name':'forget','params':{'town':{'kind':'iri'},'field':{'kind':'iri','required':false}}}";

  private static TestServer server;

  private final Api api = server.api();
  private final Shelf shelf = Shelf.on(api);

  @BeforeAll
  static void start(@TempDir Path data) {
    server = TestServer.builder().embeddedIn(data).start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void anUpdateIsCalledOnlyByPostAndNeverWidened() {
    useScratchBackend();
    String update = shelf.publish(FORGET, FORGET_TOOL);
    shelf.publish(STAMPED, CACHED);

    assertThat(shelf.get("forget?town=ex:a").expect(405).header("Allow")).isEqualTo("POST");
    assertThat(shelf.post("forget", "{}").problem(400)).contains("'town' is required");
    assertThat(
            api.post(
                    "/tools/call",
                    json(
                        "{'slug':'"
                            + shelf.slug()
                            + "','name':'forget','arguments':{'town':'ex:a'}}"))
                .problem(400))
        .contains("writes");
    api.post("/update", Map.of("targetId", update)).expect(400);
    assertThat(shelf.get("names").column("name")).hasSize(4);

    shelf.post("forget", "{'town':'ex:a'}").expect(200);
    shelf.post("forget", "{'town':'ex:b','field':'ex:size'}").expect(200);
    assertThat(shelf.get("names").column("name")).containsExactly("=1+1", "Birch", "Cedar");
    assertThat(
            shelf.get("openapi.json").json().path("paths").path(shelf.path("forget")).fieldNames())
        .toIterable()
        .containsExactly("post");
  }

  @Test
  void aPinnedVersionThatWritesIsNotReachedByGet() {
    useScratchBackend();
    String query = shelf.publish("CLEAR ALL", "{'name':'names'}");
    shelf.save(query, STAMPED, CACHED).expect(201);

    shelf.get("names?version=1").expect(405);
    assertThat(shelf.get("names").column("name")).hasSize(4);
  }

  @Test
  void aCachedAnswerIsReusedForEqualArgumentsAndHasAnETag() {
    shelf.publish(STAMPED, CACHED);
    Reply first = shelf.get("names?town=ex:a");
    Api holding = api.with("If-None-Match", first.header("ETag"));

    assertThat(shelf.post("names", "{'town':'http://example.org/a'}").column("stamp"))
        .isEqualTo(first.column("stamp"));
    assertThat(holding.get(shelf.path("names?town=ex:a")).expect(304).text()).isEmpty();
    assertThat(holding.get(shelf.path("names?town=ex:b")).column("name")).containsExactly("Birch");
    holding.get(shelf.path("names?town=ex:a&format=csv")).expect(200);
    assertThat(first.header("Cache-Control")).isEqualTo("private, no-cache");
  }

  @Test
  void aWarmCallRunsNoSql() {
    shelf.publish(Shelf.BY_REGION, Shelf.REGION_TOOL);
    AtomicInteger statements = new AtomicInteger();
    server
        .services()
        .database()
        .jdbi()
        .setSqlLogger(
            new SqlLogger() {
              @Override
              public void logBeforeExecution(StatementContext statement) {
                // Request threads only: the audit trail is written in the background.
                if (Thread.currentThread().getName().startsWith("dw-")) {
                  statements.incrementAndGet();
                }
              }
            });
    shelf.get("towns?region=ex:north").expect(200);
    assertThat(statements.getAndSet(0)).isPositive();

    shelf.get("towns?region=ex:south").expect(200);
    shelf.post("towns", "{'limit':1}").expect(200);
    assertThat(statements).hasValue(0);
  }

  @Test
  void nothingIsCachedUnlessTheToolAsks() {
    shelf.publish(STAMPED, CACHED.replace("'cacheSeconds':600,", ""));
    Reply first = shelf.get("names");
    assertThat(first.header("ETag")).isNull();
    assertThat(shelf.get("names").column("stamp")).isNotEqualTo(first.column("stamp"));
  }

  @Test
  void aNewVersionOfTheDataDropsTheCache() {
    shelf.publish(STAMPED, CACHED);
    assertThat(shelf.get("names").column("name")).hasSize(4);
    api.with("Content-Type", "text/turtle")
        .post(
            "/data-graphs/" + shelf.dataGraph() + "/versions",
            "<urn:a:z> <http://example.org/name> 'Zed' .")
        .expect(201);
    assertThat(shelf.get("names").column("name")).containsExactly("Zed");
  }

  @Test
  void anotherReplicaHearsOfToolsAndWrites() {
    useScratchBackend();
    try (TestServer replica = server.replica()) {
      Api other = replica.api();
      other.get(shelf.path("names")).expect(404);
      shelf.publish(FORGET, FORGET_TOOL);
      shelf.publish(STAMPED, CACHED);
      await().until(() -> other.get(shelf.path("names")).status() == 200);
      List<String> stamps = other.get(shelf.path("names")).column("stamp");
      assertThat(other.get(shelf.path("names")).column("stamp")).isEqualTo(stamps);

      shelf.post("forget", "{'town':'ex:a'}").expect(200);

      await().until(() -> !other.get(shelf.path("names")).column("stamp").equals(stamps));
    }
  }

  private void useScratchBackend() {
    Object config =
        Map.of("scratch", true, "sources", List.of(Map.of("dataGraphId", shelf.dataGraph())));
    String backend =
        api.create(
            "/backends",
            Map.of(
                "name", "scratch " + shelf.slug(), "backendType", "jena-memory", "config", config));
    api.put("/libraries/" + shelf.id(), Map.of("defaultBackend", backend)).expect(200);
  }
}
