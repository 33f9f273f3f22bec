package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.operations.Replica.ADMIN_KEY;
import static org.sqlib.operations.Replica.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.database.TestDatabases;

/**
 * PostgreSQL stops and starts under a busy replica. Before that replica can connect again, another
 * saves a version and revokes a grant, so the notices of both are lost.
 */
@Tag("slow")
class DatabaseRestartTest {
  private static final int RESTARTS = Integer.getInteger("sqlib.restarts", 5);

  @Test
  void writesGet503AndNothingStaleIsServedAfterwards(@TempDir Path folder) throws IOException {
    Path data = TestDatabases.dataDirectory(folder.resolve("data"));
    TestServer owner = TestServer.builder().embeddedIn(data).start();
    try (var relay = new Relay();
        var replica = replicaThrough(relay, data)) {
      Api admin = replica.api().bearing(ADMIN_KEY);
      String library = admin.library("Restarts");
      String query = admin.query(library, "round", "SELECT (0 AS ?n) {}");
      String busy = admin.query(library, "busy", "ASK {}");
      Object run =
          Map.of(
              "targetId",
              query,
              "backendId",
              admin.memoryBackend(admin.dataGraph(library, "<urn:a> <urn:b> 1 .")));
      JsonNode key = admin.post("/keys", Map.of("name", "reader")).expect(201).json();
      Api reader = admin.bearing(key.get("secret").asText());

      Set<Integer> statuses = ConcurrentHashMap.newKeySet();
      var load =
          new Callers(
              2,
              () -> {
                statuses.add(admin.saveVersion(busy, "ASK {}").status());
                statuses.add(admin.post("/execute", run).status());
              });
      try (load) {
        for (int round = 1; round <= RESTARTS; round++) {
          String grant =
              admin.create(
                  "/grants",
                  Map.of(
                      "subject",
                      key.get("subject"),
                      "libraryId",
                      library,
                      "rights",
                      List.of("read")));
          patiently().until(() -> reader.get("/queries/" + query).status() == 200);

          relay.leadTo(0);
          owner.close();
          admin.saveVersion(busy, "ASK {}").problem(503);
          patiently().until(() -> admin.get("/health").status() == 503);
          admin.get("/health/live").expect(200);

          owner = owner.replica();
          owner.api().saveVersion(query, "SELECT (" + round + " AS ?n) {}").expect(201);
          owner.api().delete("/grants/" + grant).expect(204);
          relay.leadTo(portOf(data));
          long back = System.nanoTime();

          assertThat(firstAnswer(() -> reader.get("/queries/" + query)).status()).isEqualTo(404);
          assertThat(firstAnswer(() -> admin.post("/execute", run)).column("n"))
              .containsExactly(String.valueOf(round));
          firstAnswer(() -> admin.get("/health")).expect(200);
          firstAnswer(() -> admin.saveVersion(busy, "ASK {}")).expect(201);
          System.out.printf(
              "Recovered %d ms after PostgreSQL%n", (System.nanoTime() - back) / 1_000_000);
        }
      }
      assertThat(statuses).as(replica.log()).containsExactlyInAnyOrder(200, 201, 503);
      assertThat(replica.log()).contains("Cannot hear the database", "The database is back.");
    } finally {
      owner.close();
    }
  }

  private static Api.Reply firstAnswer(Callable<Api.Reply> call) {
    return patiently().until(call, reply -> reply.status() != 503);
  }

  private static Replica replicaThrough(Relay relay, Path data) throws IOException {
    relay.leadTo(portOf(data));
    return new Replica(
        data.getParent(),
        Map.of(
            "SQLIB_DATABASE_URL",
            "jdbc:postgresql://127.0.0.1:" + relay.port() + "/postgres",
            "SQLIB_DATABASE_USER",
            "sqlib",
            "SQLIB_DATABASE_PASSWORD",
            Files.readString(data.resolve("postgres/password")),
            "SQLIB_AUTH_MODE",
            "required",
            "SQLIB_ADMIN_KEY",
            ADMIN_KEY),
        "{}");
  }

  private static int portOf(Path data) throws IOException {
    return Integer.parseInt(
        Files.readAllLines(data.resolve("postgres/cluster/postmaster.pid")).get(3));
  }
}
