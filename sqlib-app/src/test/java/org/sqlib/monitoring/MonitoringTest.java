package org.sqlib.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

class MonitoringTest {
  private final Api api = TestServer.shared().api();

  @Test
  void aRunningQueryCanBeListedAndCancelledAndIsCounted() {
    String library = api.library("Monitored");
    String numbers =
        IntStream.range(0, 300).mapToObj(String::valueOf).collect(Collectors.joining(","));
    String backend = api.memoryBackend(api.dataGraph(library, "<a:s> <a:p> " + numbers + " ."));
    String query =
        api.query(
            library,
            "endless",
            "SELECT (SUM(?c+?f+?i+?l) AS ?n) {?a ?b ?c. ?d ?e ?f. ?g ?h ?i. ?j ?k ?l}");
    var running =
        CompletableFuture.supplyAsync(
            () -> api.post("/execute", Map.of("targetId", query, "backendId", backend)));

    JsonNode listed =
        await().until(() -> api.get("/runs").json().findParent("name"), Objects::nonNull);
    assertThat(listed.get("name").asText()).isEqualTo("endless");
    api.delete("/runs/" + listed.get("id").asText()).expect(204);

    assertThat(running.join().problem(409)).contains("cancelled");
    api.delete("/runs/" + listed.get("id").asText()).problem(404);
    assertThat(new Api(TestServer.shared().admin()).get("/prometheus").expect(200).text())
        .contains(
            "sqlib_tool_run_seconds_count{tool=\"monitored/endless\"} 1",
            "sqlib_run_failures_total{backend=\"memory\",fault=\"caller\",tool=\"monitored/endless\"} 1",
            "jvm_memory_used_bytes");
  }

  @Test
  void labelsAreBounded() {
    var labels = new RunMetrics.Labels(2);

    assertThat(Stream.of("a", "b", "c", "a").map(labels::of))
        .containsExactly("a", "b", "other", "a");
  }

  @Test
  void everyAnswerHasARequestId() {
    assertThat(
            api.with("X-Request-Id", "proxy-17")
                .get("/health/live")
                .expect(200)
                .header("X-Request-Id"))
        .isEqualTo("proxy-17");
    assertThat(api.with("X-Request-Id", "a b\"").get("/nothing").header("X-Request-Id"))
        .matches("[0-9a-f]+");
  }
}
