package org.sqlib.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.tools.Shelf.json;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.auth.Site;

class ToolRulesTest {
  private static final String PATTERN =
      " ?town ex:in ?region ; ex:name ?name ; ex:size ?size } ORDER BY ?size";
  private static final String UNSLOTTED = "SELECT ?name {" + PATTERN;
  private static final String SLOTTED =
      "SELECT ?name { VALUES (?region ?size) { (UNDEF UNDEF) }" + PATTERN + " LIMIT 0003";
  private static final String BY_CLAIM =
      "{'name':'mine','cacheSeconds':60,'params':{'size':{'kind':'integer','required':false},"
          + "'region':{'kind':'iri','template':'http://example.org/{value}','claim':'org.regions','list':true}}}";
  private static final String CONSTRAINED =
      "{'name':'some','maxLimit':3,'params':{'size':{'kind':'integer','maximum':30,'required':false},"
          + "'region':{'kind':'iri','enum':['ex:north','ex:south'],'default':'ex:south'}}}";

  private final Site site = Site.shared();
  private final Shelf shelf = Shelf.on(site.admin);

  @Test
  void aClaimChoosesTheRowsOnEveryDoorAndInTheCache() {
    String query = shelf.publish(SLOTTED, BY_CLAIM);
    Api north = inRegions("north");
    Api others = inRegions("south", "east");

    assertThat(north.get(shelf.path("mine")).column("name")).containsExactly("Ash", "Birch");
    assertThat(others.get(shelf.path("mine")).column("name")).containsExactly("Cedar", "=1+1");
    assertThat(others.get(shelf.path("mine?size=30")).column("name")).containsExactly("Cedar");
    assertThat(inRegions().get(shelf.path("mine")).column("name")).isEmpty();
    assertThat(execute(north, query, "").column("name")).containsExactly("Ash", "Birch");
    assertThat(execute(north, query, "{" + size(20) + "}").column("name")).containsExactly("Birch");
    assertThat(north.get(shelf.path("openapi.json")).expect(200).text()).doesNotContain("region");
  }

  @Test
  void aClaimCannotBeOverriddenMissingOrPinnedAround() {
    String query = site.admin.query(shelf.id(), "query", UNSLOTTED);
    String unslotted = currentVersion(query);
    shelf.save(query, SLOTTED, CONSTRAINED).expect(201);
    shelf.save(query, SLOTTED, BY_CLAIM).expect(201);
    Api north = inRegions("north");

    north.get(shelf.path("mine?region=south")).expect(400);
    execute(north, query, "{" + region("south") + "}").expect(403);
    north.get(shelf.path("mine?version=1")).expect(403);
    execute(north, unslotted, "").expect(403);
    assertThat(north.get(shelf.path("mine?version=2")).column("name"))
        .containsExactly("Ash", "Birch");
    assertThat(holder(Map.of(), "execute").get(shelf.path("mine")).problem(403))
        .contains("org.regions");
    execute(site.admin, query, "").expect(403);
  }

  @Test
  void theToolsConstraintsHoldOnExecuteForWhoeverMayOnlyExecute() {
    String query = shelf.publish(SLOTTED, CONSTRAINED);
    Api user = holder(Map.of(), "execute");

    assertThat(execute(user, query, "").column("name")).containsExactly("Cedar");
    assertThat(execute(user, query, "{" + size(10) + "}").column("name")).isEmpty();
    assertThat(execute(user, query, "{" + region("north") + "}").column("name")).hasSize(2);
    assertThat(execute(user, query, "{" + region("east") + "}").problem(400)).contains("'region'");
    assertThat(execute(user, query, "{" + size(40) + "}").problem(400)).contains("'size'");
    assertThat(
            execute(user, query, "{" + region("north") + "},{" + region("south") + "}")
                .problem(400))
        .contains("one value");
    assertThat(execute(user, query, "{'size':{'type':'literal','value':'10'}}").problem(400))
        .contains("'size'");
    assertThat(
            user.post(
                    "/execute",
                    json("{'targetId':'" + query + "','limits':[{'name':'3','value':4}]}"))
                .problem(400))
        .contains("'limit'");

    Api reader = holder(Map.of(), "read", "execute");
    assertThat(execute(reader, query, "{" + region("east") + "}").column("name"))
        .containsExactly("=1+1");
  }

  @Test
  void theCurrentToolsConstraintsHoldForEveryPinnedVersion() {
    String query = site.admin.query(shelf.id(), "query", UNSLOTTED);
    String unslotted = currentVersion(query);
    shelf
        .save(
            query,
            SLOTTED,
            "{'name':'some','params':{'region':{'kind':'iri','required':false},'size':{'kind':'integer','required':false}}}")
        .expect(201);
    String lax = currentVersion(query);
    shelf.save(query, SLOTTED, CONSTRAINED).expect(201);
    site.admin
        .post(
            "/queries/" + query + "/versions",
            Map.of("queryVersion", Map.of("queryString", SLOTTED), "makeCurrent", false))
        .expect(201);
    Api user = holder(Map.of(), "execute");

    user.get(shelf.path("some?version=1")).expect(403);
    execute(user, unslotted, "").expect(403);
    user.get(shelf.path("some?version=2&region=ex:east")).expect(400);
    user.get(shelf.path("some?version=2&limit=4")).expect(400);
    execute(user, lax, "{" + region("east") + "}").expect(400);
    assertThat(user.get(shelf.path("some?version=2")).column("name")).containsExactly("Cedar");
    user.get(shelf.path("some?version=4")).expect(404);
    assertThat(site.admin.get(shelf.path("some?version=1")).column("name")).hasSize(4);
  }

  @Test
  void neitherAToolNorItsCachedAnswerReachesACallerWithoutTheGrants() {
    shelf.publish(UNSLOTTED, "{'name':'all','cacheSeconds':60}");
    Site.User stranger = site.user();
    Site.User withoutBackend = site.user();
    site.grant(withoutBackend.subject(), library(), "execute");
    shelf.get("all").expect(200);

    withoutBackend.api().get(shelf.path("all")).expect(403);
    stranger.api().get(shelf.path("all")).expect(404);
    stranger.api().get(shelf.path("openapi.json")).expect(404);
    assertThat(stranger.api().get("/tools").json().path("total").asInt(-1)).isZero();
    site.server.api().get(shelf.path("all")).expect(401);
  }

  private Api inRegions(String... regions) {
    return holder(Map.of("org", Map.of("regions", List.of(regions))), "execute");
  }

  private Api holder(Map<String, Object> claims, String... rights) {
    Site.User user = site.user(claims);
    site.grant(user.subject(), library(), rights);
    site.grantBackend(user.subject(), library(), "query:saved");
    return user.api();
  }

  private Site.Library library() {
    String backend =
        site.admin.get("/libraries/" + shelf.id()).json().path("defaultBackend").asText();
    return new Site.Library(shelf.id(), shelf.slug(), shelf.dataGraph(), backend, "");
  }

  private String currentVersion(String query) {
    return site.server.services().store.versionMeantBy(query).orElseThrow().id();
  }

  private static Reply execute(Api api, String target, String rows) {
    String arguments =
        rows.isEmpty()
            ? ""
            : "{'head':{'vars':['region','size']},'results':{'bindings':[" + rows + "]}}";
    return api.post(
        "/execute", json("{'targetId':'" + target + "','arguments':[" + arguments + "]}"));
  }

  private static String region(String name) {
    return "'region':{'type':'uri','value':'" + Shelf.EX + name + "'}";
  }

  private static String size(int size) {
    return "'size':{'type':'literal','value':'"
        + size
        + "','datatype':'http://www.w3.org/2001/XMLSchema#integer'}";
  }
}
