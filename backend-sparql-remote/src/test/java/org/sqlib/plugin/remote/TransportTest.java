package org.sqlib.plugin.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.spi.ErrorCode.BACKEND_FAILED;
import static org.sqlib.spi.ErrorCode.CANCELLED;
import static org.sqlib.spi.kit.servers.StubExchange.HEAD;
import static org.sqlib.spi.kit.servers.StubExchange.JSON;
import static org.sqlib.spi.kit.servers.StubExchange.rows;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hc.client5.http.utils.DateUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.plugin.remote.RemoteProvider.Settings;
import org.sqlib.spi.Backend;
import org.sqlib.spi.Cancellation;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.RunContext;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Kit;
import org.sqlib.spi.kit.servers.StubEndpoint.Received;
import org.sqlib.spi.kit.servers.StubEndpoint.Script;
import org.sqlib.spi.kit.servers.StubExchange;

class TransportTest extends StubbedTest {
  private final SqlibException left = new SqlibException(CANCELLED, "The caller left.");

  @Test
  void oneConnectionServesManyCalls() {
    Backend backend = answering(ONE_ROW, status(204, ""), status(400, "No"), ONE_ROW);
    RunContext finished = Kit.run();
    Kit.select(backend, SELECT, finished);
    finished.cancellation().cancel(left);
    Kit.update(backend, UPDATE);
    Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT));
    Kit.select(backend, SELECT);
    assertThat(stub.connections()).isEqualTo(1);
  }

  @Test
  void aReadIsRetriedAfterPassingTrouble() {
    assertThat(Kit.select(answering(StubExchange::drop, status(503, "Busy"), ONE_ROW), SELECT))
        .hasSize(1);
    assertThat(stub.requests()).hasSize(3);
  }

  @Test
  void retriesEndWithTheBackendsMessage() {
    assertThat(selectFails(BACKEND_FAILED, status(503, "Reindexing")))
        .contains("503", "Reindexing");
    assertThat(stub.requests()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 401, 403, 404, 500})
  void aRefusalIsNotRetried(int status) {
    selectFails(BACKEND_FAILED, status(status, "No"), ONE_ROW);
    assertThat(stub.requests()).hasSize(1);
  }

  @Test
  void anUpdateIsNeverSentTwice() {
    for (Script trouble : List.<Script>of(status(503, ""), status(429, ""), StubExchange::drop)) {
      Backend backend = answering(trouble, status(204, ""));
      Kit.assertFails(BACKEND_FAILED, () -> Kit.update(backend, UPDATE));
    }
    assertThat(stub.requests()).hasSize(3);
    Backend dropping = answering(StubExchange::drop);
    assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.update(dropping, UPDATE)))
        .hasMessageContaining("may or may not");
  }

  @Test
  void aRetryWaitsOutRetryAfter() {
    List<Long> arrivals = new CopyOnWriteArrayList<>();
    Script script =
        exchange -> {
          arrivals.add(System.nanoTime());
          (arrivals.size() == 1 ? status(429, "", "Retry-After: 1") : ONE_ROW).play(exchange);
        };
    Kit.select(answering(script), SELECT);
    assertThat(arrivals.get(1) - arrivals.get(0)).isGreaterThanOrEqualTo(1_000_000_000);
  }

  @Test
  void aRetryAfterPastTheDeadlineFailsAtOnceAndHoldsBackLaterCalls() {
    for (String when :
        List.of("600", DateUtils.formatStandardDate(Instant.now().plusSeconds(600)))) {
      Backend backend = answering(status(429, "Slow down", "Retry-After: " + when), ONE_ROW);
      assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.select(backend, SELECT)))
          .hasMessageContaining("Slow down");
      assertThat(Kit.assertFails(BACKEND_FAILED, () -> Kit.update(backend, UPDATE)).fields())
          .containsKey("retryAfter");
    }
    assertThat(stub.requests()).hasSize(2);
  }

  @Test
  void cancellingBeforeTheAnswerDropsTheConnection() {
    RunContext run = Kit.run();
    Backend backend =
        answering(
            exchange -> {
              run.cancellation().cancel(left);
              exchange.stall();
            });
    Kit.assertFails(CANCELLED, () -> Kit.select(backend, SELECT, run));
    await().until(() -> stub.hangUps() == 1);
  }

  @Test
  void rowsArriveBeforeTheAnswerEndsAndClosingDropsTheConnection() {
    Backend backend = answering(e -> e.startChunks(JSON).chunk(HEAD + rows(0, 2)).stall());
    try (QueryResult result = backend.query(Kit.query(SELECT), Kit.run())) {
      assertThat(((QueryResult.Rows) result).rows().next().size()).isEqualTo(1);
    }
    await().until(() -> stub.hangUps() == 1);
  }

  @Test
  void aSilentServerRunsIntoTheDeadline() {
    for (Script silent :
        List.<Script>of(StubExchange::stall, e -> e.startChunks(JSON).chunk(HEAD).stall())) {
      Backend backend = answering(silent);
      RunContext run = RunContext.within(Duration.ofMillis(200), new Cancellation());
      Kit.assertFails(ErrorCode.DEADLINE_EXCEEDED, () -> Kit.select(backend, SELECT, run));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 307, 308})
  void aRedirectedQueryKeepsItsMethodAndBody(int status) {
    Kit.select(answering(status(status, "", "Location: /moved"), ONE_ROW), SELECT);
    Received first = stub.requests().get(0);
    assertThat(stub.lastRequest())
        .extracting(Received::method, Received::target, Received::body)
        .containsExactly("POST", "/moved", first.body());
  }

  @Test
  void anUpdateFollowsOnlyARedirectThatSaysItWasNotRun() {
    Kit.update(answering(status(307, "", "Location: /moved"), status(204, "")), UPDATE);
    assertThat(stub.lastRequest().target()).isEqualTo("/moved");
    Backend backend = answering(status(302, "", "Location: /login"), status(200, "Sign in"));
    Kit.assertFails(BACKEND_FAILED, () -> Kit.update(backend, UPDATE));
  }

  @Test
  void aRedirectLoopEnds() {
    assertThat(selectFails(BACKEND_FAILED, status(307, "", "Location: /query")))
        .contains("more than 5");
  }

  @Test
  void theDatasetAndTheTraceContextArePassedOn() {
    stub.plays(ONE_ROW);
    var settings =
        new Settings(stub.url("/"), null, null, Map.of("default-graph-uri", List.of("a:1", "a:2")));
    Backend backend = open(settings, OperatorSettings.NONE);
    Kit.select(backend, SELECT);
    assertThat(stub.lastRequest().form("default-graph-uri")).containsExactly("a:1", "a:2");

    RunContext over = Kit.over(List.of("a"), List.of("b"));
    Map<String, String> trace = Map.of("traceparent", "00-ab-cd-01");
    Kit.select(
        backend,
        SELECT,
        new RunContext(over.cancellation(), over.deadlineNanos(), over.dataset(), trace));
    assertThat(stub.lastRequest().form("default-graph-uri")).containsExactly(Kit.NS + "a");
    assertThat(stub.lastRequest().form("named-graph-uri")).containsExactly(Kit.NS + "b");
    assertThat(stub.lastRequest().headers()).containsAllEntriesOf(trace);
  }

  @Test
  void removingFromLeavesEveryIriAsItWas() {
    String text = "SELECT ?x FROM :a { ?x <http://sqlib.invalid/p> ?o }";
    Kit.select(answering(ONE_ROW), text, Kit.over(List.of("b"), List.of()));
    assertThat(stub.lastRequest().form("query").get(0))
        .contains("<http://sqlib.invalid/p>")
        .doesNotContain("FROM");
  }

  @Test
  void paramsCannotSmuggleAnUpdateOrAnObject() {
    for (Map<String, Object> params :
        List.<Map<String, Object>>of(Map.of("update", UPDATE), Map.of("a", Map.of()))) {
      Settings settings = new Settings(stub.url("/"), null, null, params);
      Kit.assertFails(ErrorCode.INVALID_INPUT, () -> open(settings, OperatorSettings.NONE));
    }
  }
}
