package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sqlib.mcp.SampleOperations.happens;
import static org.sqlib.mcp.WireClient.SESSION;
import static org.sqlib.mcp.WireClient.notification;
import static org.sqlib.mcp.WireClient.request;
import static org.sqlib.mcp.WireClient.toolCall;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.StatementContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;

@Timeout(90)
class SessionsTest {
  private static final int CAPACITY = 6;

  private static SampleServer server;
  private static SampleServer replica;

  @BeforeAll
  static void start() {
    DatabaseSettings database = TestDatabases.create();
    server = new SampleServer(database, Map.of("maxSessions", CAPACITY));
    replica = new SampleServer(database, Map.of("maxSessions", CAPACITY));
  }

  @AfterAll
  static void stop() {
    server.close();
    replica.close();
  }

  private static WireClient client() {
    return WireClient.at(server.uri("/mcp"));
  }

  private static int ping(WireClient client) {
    return client.post(request("ping", Map.of())).statusCode();
  }

  private static void assertEveryMethodGets(int status, WireClient client) {
    assertEquals(status, ping(client));
    assertEquals(
        status, client.post(notification("notifications/initialized", Map.of())).statusCode());
    assertEquals(status, client.send("GET", "").statusCode());
    assertEquals(status, client.send("DELETE", "").statusCode());
  }

  @Test
  void onlyInitializeNeedsNoSession() {
    assertEveryMethodGets(400, client());
    WireClient session = client().inSession();
    assertEquals(200, ping(session));
    assertEquals(
        202, session.post(notification("notifications/initialized", Map.of())).statusCode());
    assertEquals(400, session.post(WireClient.initialize("2025-11-25")).statusCode());
  }

  @Test
  void anUnknownOrDeletedSessionIsNotFound() {
    assertEveryMethodGets(404, client().with(SESSION, "nonsense"));
    assertEveryMethodGets(404, client().with(SESSION, UUID.randomUUID().toString()));
    WireClient session = client().inSession();
    assertEquals(200, session.send("DELETE", "").statusCode());
    assertEveryMethodGets(404, session);
    assertEquals(404, session.post(WireClient.initialize("2025-11-25")).statusCode());
  }

  @Test
  void anUnusedSessionExpires() {
    WireClient session = client().inSession();
    server
        .database
        .jdbi()
        .useHandle(h -> h.execute("UPDATE mcp_sessions SET used_at = now() - interval '25 hours'"));
    assertEveryMethodGets(404, session);
  }

  @Test
  void aSessionBelongsToItsCaller() {
    WireClient unverified = client().with("Authorization", "Bearer one").inSession();
    assertEveryMethodGets(403, unverified.with("Authorization", "Bearer two"));
    assertEveryMethodGets(403, unverified.with("Authorization", null));
    assertEquals(200, ping(unverified));

    WireClient ann = client().with("X-User", "ann").with("Authorization", "Bearer old").inSession();
    assertEveryMethodGets(403, ann.with("X-User", "bob"));
    assertEveryMethodGets(403, ann.with("X-User", null));
    assertEquals(200, ping(ann.with("Authorization", "Bearer refreshed")));

    WireClient dryRun =
        client().with("X-User", "anonymous").with("Authorization", "Bearer a").inSession();
    assertEveryMethodGets(403, dryRun.with("Authorization", "Bearer b"));
  }

  @Test
  void aSessionBelongsToItsEndpoint() {
    WireClient narrow = WireClient.at(server.uri("/mcp?toolsets=notes,rows")).inSession();
    assertEveryMethodGets(404, narrow.movedTo(server.uri("/mcp")));
    assertEquals(200, ping(narrow.movedTo(server.uri("/mcp/?toolsets=rows%2Cnotes"))));
  }

  @Test
  void anyReplicaServesAndEndsASession() {
    WireClient here = client().inSession();
    WireClient there = here.movedTo(replica.uri("/mcp"));
    assertEquals(200, ping(there));
    try (Stream<String> stream = there.listen()) {
      assertEquals(200, here.send("DELETE", "").statusCode());
      assertEquals(List.of(), WireClient.events(stream).toList());
    }
    assertEquals(404, ping(there));
  }

  @Test
  void aNewStreamEndsTheLast() {
    WireClient session = client().inSession();
    try (Stream<String> first = session.listen()) {
      session.listen().close();
      assertEquals(List.of(), WireClient.events(first).toList());
    }
  }

  @Test
  void oneCallerCannotCrowdOutAnother() {
    server.database.jdbi().useHandle(handle -> handle.execute("DELETE FROM mcp_sessions"));
    WireClient quiet = client().with("X-User", "quiet").inSession();
    List<WireClient> greedy =
        Stream.generate(() -> client().with("X-User", "greedy").inSession())
            .peek(SessionsTest::ping)
            .limit(2 * CAPACITY)
            .toList();
    assertEquals(200, ping(quiet));
    assertEquals(404, ping(greedy.get(0)));
    assertEquals(200, ping(greedy.get(greedy.size() - 1)));
    assertEquals(CAPACITY - 1, greedy.stream().filter(session -> ping(session) == 200).count());
  }

  @Test
  void aWarmSessionRunsNoSql() {
    AtomicInteger statements = new AtomicInteger();
    server
        .database
        .jdbi()
        .setSqlLogger(
            new SqlLogger() {
              @Override
              public void logBeforeExecution(StatementContext context) {
                statements.incrementAndGet();
              }
            });
    WireClient session = client().inSession();
    ping(session);
    assertTrue(statements.getAndSet(0) > 0);
    for (int call = 0; call < 20; call++) {
      session.succeed("rows_count", Map.of("count", 3));
    }
    assertEquals(0, statements.get());
  }

  @Test
  void onlyItsOwnSessionCancelsACallFromAnyReplica() {
    var cancel = notification("notifications/cancelled", Map.of("requestId", 1));
    for (SampleServer cancelledAt : List.of(server, replica)) {
      WireClient session = client().inSession();
      var call = session.begin(toolCall("rows_wait", Map.of()));
      assertTrue(happens(server.operations.started));
      client().inSession().post(cancel);
      assertFalse(call.isDone());
      assertEquals(0, server.operations.cancelled.availablePermits());

      assertEquals(202, session.movedTo(cancelledAt.uri("/mcp")).post(cancel).statusCode());
      assertTrue(happens(server.operations.cancelled));
      assertEquals(List.of(), WireClient.events(call.join().body().lines()).toList());
    }
  }

  @Test
  void hangingUpStopsAQuery() {
    for (WireClient client : List.of(client().stateless(), client().inSession())) {
      var call = client.begin(toolCall("rows_wait", Map.of()));
      assertTrue(happens(server.operations.started));
      call.cancel(true);
      assertTrue(happens(server.operations.cancelled));
    }
  }
}
