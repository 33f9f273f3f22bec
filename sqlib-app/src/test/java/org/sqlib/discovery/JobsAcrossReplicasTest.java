package org.sqlib.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.sqlib.discovery.BackgroundJobs.awaitDone;

import jakarta.servlet.Filter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** However many replicas want a background job, one of them does it. */
class JobsAcrossReplicasTest {
  private static final String DATA = "[] a <a:River> . [] a <a:Lake> .";

  @Test
  void eachTermIsSummarisedOnce() throws IOException {
    try (var model = new ModelStub();
        TestServer first = TestServer.builder().env("SUMMARIZER_URL", model.url()).start();
        TestServer second = first.replica()) {
      Api api = first.api();
      String backend = api.memoryBackend(api.dataGraph(api.library("Waters"), DATA));
      List<Api> replicas = List.of(api, second.api());
      await().until(() -> second.api().get("/backends/" + backend).status() == 200);

      model.mayChat = new CompletableFuture<>();
      replicas.forEach(each -> each.post("/backends/" + backend + "/summarize", "{}").expect(200));
      model.mayChat.complete(null);

      replicas.forEach(each -> awaitDone(each, backend, "summarizing"));
      assertThat(model.summarised).contains("River", "Lake").doesNotHaveDuplicates();
    }
  }

  @Test
  void aScheduledProfileIsTakenOnce() {
    var queries = new AtomicInteger();
    Filter counting =
        (request, response, chain) -> {
          queries.incrementAndGet();
          chain.doFilter(request, response);
        };
    FusekiServer store =
        FusekiServer.create()
            .loopback(true)
            .port(0)
            .addFilter("/*", counting)
            .add("/d", RDFParser.fromString(DATA, Lang.TURTLE).toDatasetGraph())
            .build()
            .start();
    String settings =
        """
        discovery: {profileEvery: 1h}
        backends:
          - {name: remote, backendType: sparql-remote, config: {queryEndpoint: "http://127.0.0.1:%d/d"}}
        """
            .formatted(store.getHttpPort());
    try (TestServer first = TestServer.builder().yaml(settings).start();
        TestServer second = first.replica();
        TestServer third = first.replica()) {
      String backend = first.api().get("/backends").json().at("/items/0/id").asText();
      List.of(first, second, third).forEach(each -> awaitDone(each.api(), backend, "profiling"));
      int scheduled = queries.getAndSet(0);

      third.api().post("/backends/" + backend + "/profile", Map.of()).expect(200);
      awaitDone(third.api(), backend, "profiling");

      assertThat(scheduled)
          .as("as many queries as one profile takes")
          .isPositive()
          .isEqualTo(queries.get());
    } finally {
      store.stop();
    }
  }
}
