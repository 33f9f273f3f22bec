package org.sqlib.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.auth.Site;

class DiscoveryGrantsTest {
  private final Site site = Site.shared();
  private final Site.Library library = Site.library(site.admin, "quokka");
  private final Site.User user = site.user();

  private JsonNode search(String question) {
    return user.api().post("/catalog/search", Map.of("query", question)).expect(200).json();
  }

  private List<String> kinds(String question) {
    return search(question)
        .get("items")
        .valueStream()
        .map(hit -> hit.get("kind").asText())
        .toList();
  }

  @Test
  void eachGrantRevealsItsOwnPartAndNoMore() {
    site.admin.put("/data-graphs/" + library.graph(), Map.of("name", "quokka census")).expect(200);
    assertThat(kinds("quokka")).isEmpty();
    assertThat(search("quokka").get("filtered_out").asInt()).isZero();

    site.grant(user.subject(), library, "execute");
    site.grantBackend(user.subject(), library, "query:saved");
    assertThat(kinds("quokka")).containsExactly("query");
    assertThat(search("quokka").get("filtered_out").asInt()).isEqualTo(1);
    assertThat(kinds("person name")).as("words of the text and the schema").isEmpty();
    assertThat(user.api().post("/catalog/describe", Map.of("ids", List.of(library.query()))).text())
        .contains("execute_run")
        .doesNotContain("urn:x:name");
    Object values = Map.of("backendId", library.backend(), "property", "urn:x:name");
    user.api().post("/data/property-values", values).problem(403);

    site.grant(user.subject(), library, "read");
    site.grantBackend(user.subject(), library, "query:adhoc");
    assertThat(kinds("quokka")).containsExactlyInAnyOrder("query", "data-graph");
    assertThat(kinds("person name")).containsExactlyInAnyOrder("query", "property", "class");
    user.api().post("/data/property-values", values).expect(200);
  }
}
