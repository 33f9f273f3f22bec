package org.sqlib.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sqlib.access.Caller;
import org.sqlib.access.Grants;
import org.sqlib.auth.Site;
import org.sqlib.auth.Site.Library;
import org.sqlib.auth.Site.User;
import org.sqlib.execution.Run;
import org.sqlib.server.Services;

class AuditTest {
  private final Site site = Site.shared();
  private final Services services = site.server.services();
  private final Library library = site.library();
  private final User user = site.user();

  private List<JsonNode> trail(String filter) {
    return site.admin
        .get("/audit?" + filter)
        .expect(200)
        .json()
        .get("items")
        .valueStream()
        .toList();
  }

  private static long runs(List<JsonNode> events) {
    return events.stream().mapToLong(event -> event.get("count").asLong()).sum();
  }

  @Test
  void changesAreThereAtOnceAndOutliveWhatWasChanged() {
    String grant = site.grant(user.subject(), library, "write");
    user.api().saveVersion(library.query(), "ASK { ?s ?p 'a secret' }").expect(201);
    user.api().delete("/queries/" + library.query()).expect(204);

    List<JsonNode> events = trail("targetId=" + library.query());
    assertThat(events)
        .map(
            e ->
                e.get("caller").asText() + " " + e.get("action").asText() + " " + e.path("version"))
        .containsExactly(
            user.subject() + " query.delete ",
            user.subject() + " query.create_version 2",
            "key:admin query.create_version 1",
            "key:admin query.create ");
    assertThat(trail("targetId=" + grant).get(0).at("/detail/rights/0").asText())
        .isEqualTo("write");
    assertThat(trail("libraryId=" + library.slug()).toString())
        .contains(grant, library.query())
        .doesNotContain("a secret", user.token(), Site.ADMIN_KEY);
    user.api().get("/audit").problem(403);
  }

  @Test
  void aRefusedChangeIsRecordedWhetherOrNotTheCallerSawItsTarget() {
    user.api().delete("/queries/" + library.query()).problem(404);
    user.api().delete("/queries/a-secret").problem(404);
    user.api().post("/keys", Map.of("name", "mine")).problem(403);

    String mine = "outcome=forbidden&caller=" + user.subject();
    await().until(() -> trail(mine + "&action=keys_create").size() == 1);
    assertThat(trail(mine))
        .map(event -> event.get("action").asText() + " " + event.path("targetId").asText())
        .containsExactlyInAnyOrder("keys_create ", "queries_delete " + library.query());
  }

  @Test
  void aChangeThatIsUndoneLeavesNoEntry() {
    Caller undone = new Caller("undone", Map.of(), Grants.ALL, false);
    assertThatThrownBy(
            () ->
                services.store.transaction(
                    handle -> {
                      services.entities.delete(
                          undone, services.queryKind, library.query(), false, null);
                      String count = "SELECT count(*) FROM audit_event WHERE caller = 'undone'";
                      throw new IllegalStateException(
                          handle.select(count).mapTo(Long.class).one() + " entry");
                    }))
        .hasMessage("1 entry");
    assertThat(trail("caller=undone")).isEmpty();
  }

  @Test
  void everyRunIsCountedWithItsVersionBackendAndOutcome() {
    Map<String, String> run = Map.of("targetId", library.query());
    site.grant(user.subject(), library, "execute");
    user.api().post("/execute", run).problem(403);
    site.grantBackend(user.subject(), library, "query:adhoc");
    IntStream.range(0, 40).parallel().forEach(i -> user.api().post("/execute", run).expect(200));
    user.api()
        .post(
            "/sparql", Map.of("query", "ASK { ?s ?p 'a secret' }", "backendId", library.backend()))
        .expect(200);

    String mine = "caller=" + user.subject();
    await().until(() -> runs(trail(mine)) == 42);
    assertThat(runs(trail(mine + "&outcome=forbidden"))).isEqualTo(1);
    assertThat(runs(trail(mine + "&action=adhoc.run"))).isEqualTo(1);
    assertThat(runs(trail(mine + "&outcome=ok&targetId=" + library.query()))).isEqualTo(40);
    assertThat(trail(mine + "&action=query.run"))
        .isNotEmpty()
        .allMatch(event -> event.get("version").asInt() == 1)
        .allMatch(event -> event.get("backendId").asText().equals(library.backend()));
    assertThat(trail(mine).toString()).doesNotContain("a secret");
    assertThat(trail(mine + "&since=" + Instant.now().plusSeconds(5))).isEmpty();
  }

  @Test
  void runsWaitForTheDatabaseAndAnOverflowShowsAsOne() {
    AtomicBoolean away = new AtomicBoolean(true);
    List<AuditEvent> written = new ArrayList<>();
    RunAudit audit =
        new RunAudit(
            events -> {
              if (away.get()) {
                throw new IllegalStateException("away");
              }
              written.addAll(events);
            });
    Run run = Run.adHoc(services.store.entity(library.backend()).orElseThrow(), false);
    for (int i = 0; i < RunAudit.MAX_PENDING + 3; i++) {
      audit.ended(new Caller("user:" + i, Map.of(), Grants.ALL, false), run, Duration.ZERO, null);
    }
    audit.flush();
    away.set(false);
    audit.flush();
    audit.flush();
    assertThat(written.size()).isEqualTo(RunAudit.MAX_PENDING + 1);
    assertThat(
            written.stream().filter(event -> event.outcome().equals("lost")).map(AuditEvent::count))
        .containsExactly(3L);
  }

  @Test
  void onlyOldEntriesAreDeleted() {
    AuditLog log = new AuditLog(services.store);
    for (int days : List.of(10, 30)) {
      Instant at = Instant.now().minus(Duration.ofDays(days));
      log.record(
          List.of(
              new AuditEvent(
                  at, user.subject(), "aged." + days, null, null, null, null, "ok", 1, null)));
    }
    AuditUpkeep upkeep = new AuditUpkeep(log, new RunAudit(log::record), 20);
    await().until(() -> trail("caller=" + user.subject()).size() < 2);
    upkeep.close();
    assertThat(trail("caller=" + user.subject()))
        .map(event -> event.get("action").asText())
        .containsExactly("aged.10");
  }
}
