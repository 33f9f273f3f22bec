package org.sqlib.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Bundles;
import org.sqlib.bundle.Folder;
import org.sqlib.bundle.PushRequest;
import org.sqlib.spi.kit.Prerequisites;

/** How often a paraphrased question finds its SIB example among the first five hits. */
class SearchQualityTest {
  @Test
  void theRightQueryIsInTheTopFive() throws IOException {
    var examples = Folder.readSparqlExamples(Prerequisites.sharedData("sib-examples")).whole();
    try (var model = new ModelStub();
        TestServer server = TestServer.builder().env("EMBEDDER_URL", model.url()).start()) {
      Api api = server.api();
      model.down = true;
      server.services().shared(Bundles.class).push(Caller.LOCAL, PushRequest.of(examples));
      double lexicalTuning = recall(api, 0, true);
      double lexical = recall(api, 1, true);

      model.down = false;
      await()
          .atMost(Duration.ofMinutes(4))
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> !search(api, "protein").get("lexical").asBoolean());
      double hybridTuning = recall(api, 0, false);
      double hybrid = recall(api, 1, false);

      System.out.printf(
          "Top five, tuning half and held-out half: lexical %.3f %.3f, hybrid %.3f %.3f%n",
          lexicalTuning, lexical, hybridTuning, hybrid);
      assertThat(lexical).isGreaterThanOrEqualTo(0.85);
      assertThat(hybrid).isGreaterThanOrEqualTo(0.95);
    }
  }

  private static double recall(Api api, int half, boolean lexical) throws IOException {
    List<String> rows =
        Resources.readLines(SearchQualityTest.class.getResource("questions.tsv"), UTF_8);
    int asked = 0;
    int found = 0;
    for (int at = 1 + half; at < rows.size(); at += 2) {
      String[] row = rows.get(at).split("\t");
      JsonNode hits = search(api, row[1]);
      assertThat(hits.get("lexical").asBoolean())
          .as("%s", hits.get("lexical_reason"))
          .isEqualTo(lexical);
      asked++;
      if (hits.get("items")
          .valueStream()
          .anyMatch(hit -> hit.get("name").asText().matches(row[0] + "(_.*)?"))) {
        found++;
      }
    }
    return (double) found / asked;
  }

  private static JsonNode search(Api api, String question) {
    return api.post("/catalog/search", Map.of("query", question, "limit", 5)).expect(200).json();
  }
}
