package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.auth.Site.Library;
import org.sqlib.auth.Site.User;

/** Grants are changed on one server and used on another. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasTest {
  private final Site site = Site.shared();
  private final Library library = site.library();
  private final TestServer replica = site.server.replica();
  private final String path = "/queries/" + library.query();

  @AfterAll
  void stop() {
    replica.close();
  }

  private static void awaitStatus(Api caller, String path, int status) {
    await().pollDelay(Duration.ZERO).until(() -> caller.get(path).status() == status);
  }

  @Test
  @Order(1)
  void aWarmRunAsksNeitherTheDatabaseNorTheProvider() {
    JsonNode key =
        site.admin
            .post("/keys", Map.of("name", "warm", "claims", Map.of("groups", List.of("warm"))))
            .json();
    site.grant("group:warm", library, "execute");
    site.grantBackend("group:warm", library, "query:saved");
    List<String> statements = new CopyOnWriteArrayList<>();
    replica
        .services()
        .database()
        .jdbi()
        .setSqlLogger(
            new SqlLogger() {
              @Override
              public void logBeforeExecution(StatementContext context) {
                if (!Thread.currentThread().getName().startsWith("sqlib-audit")) {
                  statements.add(context.getRawSql());
                }
              }
            });
    String token = site.user(Map.of("groups", List.of("warm"))).token();
    for (String credential : List.of(key.get("secret").asText(), token)) {
      Api caller = replica.api().bearing(credential);
      Map<String, String> run = Map.of("targetId", library.query());
      await().until(() -> caller.post("/execute", run).status() == 200);
      assertThat(statements).isNotEmpty();
      // Notices of the set-up may still be arriving, and each empties the caches.
      await()
          .untilAsserted(
              () -> {
                statements.clear();
                int keyFetches = site.issuer.keyFetches.get();
                caller.post("/execute", run).expect(200);
                assertThat(statements).isEmpty();
                assertThat(site.issuer.keyFetches).hasValue(keyFetches);
              });
    }
  }

  @Test
  @Order(2)
  void aRevocationReachesTheOtherReplica() {
    JsonNode key = site.admin.post("/keys", Map.of("name", "app")).json();
    Api app = replica.api().bearing(key.get("secret").asText());
    app.get(path).problem(404);
    String grant = site.grant(key.get("subject").asText(), library, "read");
    awaitStatus(app, path, 200);
    site.admin.delete("/grants/" + grant).expect(204);
    awaitStatus(app, path, 404);
    site.admin.delete("/keys/" + key.get("id").asText()).expect(204);
    awaitStatus(app, path, 401);
  }

  @Test
  @Order(3)
  void aReplicaThatHearsNoChangesTrustsNothingThatItRemembers() {
    User user = site.user();
    String grant = site.grant(user.subject(), library, "read");
    Api caller = replica.api().bearing(user.token());
    awaitStatus(caller, path, 200);

    replica.services().changes.close();
    await().until(() -> !replica.services().changes.isLive());
    caller.get(path).expect(200);
    site.admin.delete("/grants/" + grant).expect(204);
    caller.get(path).problem(404);
  }
}
