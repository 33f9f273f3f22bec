package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.auth.Site.Library;
import org.sqlib.auth.Site.User;

class GrantsTest {
  private final Site site = Site.shared();
  private final Library library = site.library();
  private final User user = site.user();
  private final Api api = user.api();

  private Reply execute(String targetId) {
    return api.post("/execute", Map.of("targetId", targetId, "backendId", library.backend()));
  }

  private Reply adHoc(String text) {
    return api.post("/sparql", Map.of("query", text, "backendId", library.backend()));
  }

  private static Map<String, Object> onLibrary(String libraryId, String right) {
    return Map.of("subject", "user:other", "libraryId", libraryId, "rights", List.of(right));
  }

  @Test
  void readShowsTheTextAndNeitherRunsNorWrites() {
    site.grant(user.subject(), library, "read");
    site.grantBackend(user.subject(), library, "query:saved");
    assertThat(api.get("/queries/" + library.query() + "/versions/1").text()).contains(Site.NAMES);
    assertThat(execute(library.query()).problem(403)).contains("'execute'");
    api.saveVersion(library.query(), "ASK {}").problem(403);
    api.put("/queries/" + library.query(), Map.of("name", "mine")).problem(403);
    api.delete("/queries/" + library.query()).problem(403);
    api.post("/queries", Map.of("name", "mine", "isPartOf", List.of(library.id()))).problem(403);
  }

  @Test
  void runningNeedsAGrantOnTheLibraryAndOneOnTheBackendWhichAddUpAcrossGroups() {
    Api member =
        site.user(Map.of("groups", List.of("a" + library.slug(), "b" + library.slug()))).api();
    Map<String, String> run = Map.of("targetId", library.query());
    member.post("/execute", run).problem(404);
    site.grant("group:a" + library.slug(), library, "execute");
    assertThat(member.post("/execute", run).problem(403))
        .contains("query:saved")
        .doesNotContain(library.backend());
    String grant = site.grantBackend("group:b" + library.slug(), library, "query:saved");
    assertThat(member.post("/execute", run).column("name")).containsExactly("Ada", "Bob");
    site.admin.delete("/grants/" + grant).expect(204);
    member.post("/execute", run).problem(403);
  }

  @Test
  void aDraftIsOutOfReachOfOneWhoMayOnlyExecute() {
    Object draft = Map.of("queryVersion", Map.of("queryString", Site.NAMES), "makeCurrent", false);
    String versions = "/queries/" + library.query() + "/versions";
    String draftId = site.admin.post(versions, draft).expect(201).json().findValue("id").asText();
    site.grant(user.subject(), library, "execute");
    site.grantBackend(user.subject(), library, "query:saved");
    execute(site.admin.get(versions + "/1").json().findValue("id").asText()).expect(200);
    execute(draftId).problem(404);
    site.grant(user.subject(), library, "read");
    execute(draftId).expect(200);
  }

  @Test
  void aSavedRightCoversOnlyTheLibrariesThatItNames() {
    Library own = site.library();
    site.grant(user.subject(), own, "write");
    site.grantBackend(user.subject(), library, "query:saved");
    String smuggled = api.query(own.id(), "everything", "SELECT * { ?s ?p ?o }");
    assertThat(execute(smuggled).problem(403)).contains("query:saved");
    assertThat(adHoc(Site.NAMES).problem(403)).contains("query:adhoc");
  }

  @Test
  void queryRightsAllowNoUpdateAndSavedUpdatesNoUnsavedOne() {
    String text = "INSERT DATA { <urn:x:a> <urn:x:b> 1 }";
    Map<String, String> saved = Map.of("targetId", site.admin.query(library.id(), "insert", text));
    Map<String, String> unsaved = Map.of("update", text, "backendId", library.backend());
    site.grant(user.subject(), library, "execute");
    site.grantBackend(user.subject(), library, "query:adhoc");
    assertThat(adHoc(Site.NAMES).column("name")).containsExactly("Ada", "Bob");
    assertThat(api.post("/update", saved).problem(403)).contains("update:saved");

    // Past the gate, it is this backend that takes no updates.
    site.grantBackend(user.subject(), library, "update:saved");
    assertThat(api.post("/update", saved).text()).contains("read_only_backend");
    assertThat(api.post("/update", unsaved).problem(403)).contains("update:adhoc");
    site.grantBackend(user.subject(), library, "update:adhoc");
    assertThat(api.post("/update", unsaved).text()).contains("read_only_backend");
  }

  @Test
  void serviceInUnsavedTextIsRefusedUnlessTheBackendAllowsIt() {
    site.grantBackend(user.subject(), library, "query:adhoc");
    String service = "SERVICE <" + site.issuer.url() + "/keys> { ?s ?p ?o }";
    List<String> texts =
        List.of(
            "SELECT * { " + service + " }",
            "ASK { FILTER EXISTS { " + service + " } }",
            "SELECT * { { SELECT ?x {} ORDER BY (EXISTS { " + service + " }) } }");
    texts.forEach(text -> assertThat(adHoc(text).problem(400)).contains("allowService"));
    site.admin.put("/backends/" + library.backend(), Map.of("allowService", true)).expect(200);
    assertThat(adHoc(texts.get(0)).text()).doesNotContain("allowService");
  }

  @Test
  void onlyAdministratorsCreateLibrariesAndRemoteBackends() {
    site.grant(user.subject(), library, "admin");
    api.post("/libraries", Map.of("name", "mine")).problem(403);
    Object config = Map.of("queryEndpoint", site.issuer.url() + "/sparql");
    Object remote = Map.of("name", "remote", "backendType", "sparql-remote", "config", config);
    assertThat(api.post("/backends", remote).problem(403)).contains("administrator");
    api.put("/backends/" + api.memoryBackend(library.graph()), remote).problem(403);
    site.admin.post("/backends", remote).expect(201);
  }

  @Test
  void aWritersOwnBackendWorksOnlyWhileTheyCanReadItsData() {
    String grant = site.grant(user.subject(), library, "write");
    Map<String, String> run =
        Map.of("query", Site.NAMES, "backendId", api.memoryBackend(library.graph()));
    assertThat(api.post("/sparql", run).column("name")).containsExactly("Ada", "Bob");
    site.admin.delete("/grants/" + grant).expect(204);
    api.post("/sparql", run).problem(404);
  }

  @Test
  void referringToAnotherLibrarysEntityNeedsTheRightToReadIt() {
    Library own = site.library();
    site.grant(user.subject(), own, "write");
    Object sources =
        List.of(Map.of("dataGraphId", own.graph()), Map.of("dataGraphId", library.graph()));
    Object backend =
        Map.of("name", "both", "backendType", "jena-memory", "config", Map.of("sources", sources));
    Object run =
        Map.of(
            "targetId", own.query(), "dataGraphs", List.of(Map.of("dataGraphId", library.graph())));
    api.post("/backends", backend).problem(404);
    api.post("/execute", run).problem(404);
    String versions =
        "/query-groups/" + api.member("/query-groups", own.id(), "group") + "/versions";
    Object node = Map.of("key", "step", "targetId", library.query());
    Object group =
        Map.of(
            "queryGroupVersion",
            Map.of("nodes", List.of(node), "edges", List.of(), "output", "step"));
    api.post(versions, group).problem(404);
    site.grant(user.subject(), library, "execute");
    api.post(versions, group).problem(403);
    api.post("/backends", backend).problem(403);
    api.post("/execute", run).problem(403);
    site.grant(user.subject(), library, "read");
    api.post("/backends", backend).expect(201);
    api.post(versions, group).expect(201);
    api.post("/execute", run).expect(200);
  }

  @Test
  void listsAndTotalsHoldOnlyWhatTheCallerMaySee() {
    site.library();
    site.grant(user.subject(), library, "read");
    Map.of("/libraries", library.id(), "/queries", library.query(), "/data-graphs", library.graph())
        .forEach(
            (collection, id) -> {
              JsonNode page = api.get(collection).expect(200).json();
              assertThat(page.get("total").asInt()).isEqualTo(1);
              assertThat(page.at("/items/0/id").asText()).isEqualTo(id);
              assertThat(page.toString()).doesNotContain(library.backend());
            });
  }

  @Test
  void aLibrarysAdminManagesItsGrantsAndNoOthers() {
    Library other = site.library();
    String foreign = site.grant("user:other", other, "read");
    site.grant(user.subject(), other, "write");
    site.grant(user.subject(), library, "admin");
    site.grantBackend(user.subject(), library, "query:adhoc");

    String given = api.create("/grants", onLibrary(library.slug(), "execute"));
    assertThat(api.get("/grants").json().findValuesAsText("libraryId"))
        .containsExactly(library.id(), library.id());
    api.delete("/grants/" + given).expect(204);
    api.get("/grants/" + given).problem(404);

    api.post("/grants", onLibrary(other.id(), "read")).problem(403);
    api.delete("/grants/" + foreign).problem(404);
    api.post("/grants", onLibrary(library.id(), "administrator")).problem(400);
    api.post("/grants", Map.of("subject", user.subject(), "rights", List.of("administrator")))
        .problem(403);
    api.post(
            "/grants",
            Map.of(
                "subject",
                user.subject(),
                "backendId",
                library.backend(),
                "rights",
                List.of("update:adhoc")))
        .problem(403);
  }

  @Test
  void aLibrarysCreatorStaysItsAdminAndItsGrantsGoWithIt() {
    String grant =
        site.admin.create(
            "/grants", Map.of("subject", user.subject(), "rights", List.of("administrator")));
    String own = api.library("own");
    site.admin.delete("/grants/" + grant).expect(204);
    assertThat(api.get("/libraries").json().findValuesAsText("id")).containsExactly(own);
    api.delete("/libraries/" + own).expect(204);
    assertThat(site.admin.get("/grants?subject=" + user.subject()).json().get("items")).isEmpty();
  }

  @Test
  void aGrantThatWouldMeanNothingOrTooMuchIsRefused() {
    String backend = library.backend();
    for (Object bad :
        List.of(
            Map.of("subject", "ada", "libraryId", library.id(), "rights", List.of("read")),
            Map.of("subject", "user:ada", "libraryId", library.id(), "rights", List.of()),
            Map.of("subject", "user:ada", "rights", List.of("admin")),
            Map.of("subject", "user:ada", "backendId", backend, "rights", List.of("read")),
            Map.of("subject", "user:ada", "backendId", backend, "rights", List.of("query:saved")),
            Map.of(
                "subject",
                "user:ada",
                "backendId",
                backend,
                "rights",
                List.of("query:adhoc"),
                "libraries",
                List.of(library.id())),
            Map.of(
                "subject",
                "user:ada",
                "backendId",
                backend,
                "rights",
                List.of("query:adhoc", "update:saved"),
                "libraries",
                List.of()),
            onLibrary(library.id(), "query:adhoc"),
            onLibrary(library.id(), "owner"))) {
      site.admin.post("/grants", bad).problem(400);
    }
  }
}
