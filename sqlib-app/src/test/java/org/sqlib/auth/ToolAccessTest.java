package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.auth.Site.Library;
import org.sqlib.auth.Site.User;
import org.sqlib.mcp.WireClient;

/** Parameters bound to claims, and a tool's constraints, on every door. */
class ToolAccessTest {
  private static final String BY_TENANT =
      "SELECT ?name { VALUES ?tenant { UNDEF } ?p <urn:x:tenant> ?tenant ; <urn:x:name> ?name } ORDER BY ?name";

  private final Site site = Site.shared();
  private final Library library = site.library();
  private final String path = "/tools/" + library.slug() + "/people";

  private String publish(Map<String, Object> tenant, boolean current) {
    Map<String, Object> parameter = new HashMap<>(tenant);
    parameter.put("kind", "string");
    Object tool =
        Map.of(
            "name",
            "people",
            "description",
            "People.",
            "cacheSeconds",
            600,
            "params",
            Map.of("tenant", parameter));
    Object version =
        Map.of(
            "queryVersion", Map.of("queryString", BY_TENANT, "tool", tool), "makeCurrent", current);
    return site.admin
        .post("/queries/" + library.query() + "/versions", version)
        .expect(201)
        .json()
        .at("/queryVersion/id")
        .asText();
  }

  private String versionId(int number) {
    return site.admin
        .get("/queries/" + library.query() + "/versions/" + number)
        .json()
        .at("/queryVersion/id")
        .asText();
  }

  private User executor(Map<String, Object> claims) {
    User user = site.user(claims);
    site.grant(user.subject(), library, "execute");
    site.grantBackend(user.subject(), library, "query:saved");
    return user;
  }

  private WireClient mcp(User user, String endpoint) {
    return WireClient.at(URI.create(site.server.base() + endpoint))
        .with("Authorization", "Bearer " + user.token())
        .stateless();
  }

  private static Map<String, Object> run(String targetId, String tenant) {
    if (tenant == null) {
      return Map.of("targetId", targetId);
    }
    Object row = Map.of("tenant", Map.of("type", "literal", "value", tenant));
    Object rows =
        Map.of(
            "head", Map.of("vars", List.of("tenant")), "results", Map.of("bindings", List.of(row)));
    return Map.of("targetId", targetId, "arguments", List.of(rows));
  }

  /** The names that each door gives, or "refused". */
  private List<String> everyDoor(User user, String tenant) {
    Map<String, Object> arguments = tenant == null ? Map.of() : Map.of("tenant", tenant);
    return List.of(
        names(user.api().get(path + (tenant == null ? "" : "?tenant=" + tenant))),
        names(user.api().post(path, arguments)),
        names(user.api().post("/execute", run(library.query(), tenant))),
        names(mcp(user, "/mcp/" + library.slug()).call("people", arguments)),
        names(mcp(user, "/mcp").call(library.slug() + "__people", arguments)),
        names(
            mcp(user, "/mcp")
                .call(
                    "tools_call",
                    Map.of("slug", library.slug(), "name", "people", "arguments", arguments))),
        names(mcp(user, "/mcp").call("execute_run", run(library.query(), tenant))));
  }

  private static String names(Reply reply) {
    return reply.status() == 400 || reply.status() == 403
        ? "refused"
        : String.join(" ", reply.column("name"));
  }

  private static String names(JsonNode result) {
    String text = WireClient.text(result);
    return result.path("isError").asBoolean()
        ? "refused"
        : String.join(" ", List.of("Ada", "Bob").stream().filter(text::contains).toList());
  }

  @Test
  void eachCallerGetsTheRowsOfTheirClaimAndCannotAskForOthers() {
    publish(Map.of("claim", "tenant"), true);
    User acme = executor(Map.of("tenant", "acme"));
    assertThat(everyDoor(acme, null)).containsOnly("Ada");
    assertThat(everyDoor(executor(Map.of("tenant", "zenith")), null)).containsOnly("Bob");
    assertThat(everyDoor(acme, "zenith")).containsOnly("refused");

    site.grant(acme.subject(), library, "admin");
    assertThat(everyDoor(acme, "zenith")).containsOnly("refused");
  }

  @Test
  void aMissingOrUnusableClaimDeniesTheCall() {
    publish(Map.of("claim", "tenant"), true);
    for (Map<String, Object> claims :
        List.<Map<String, Object>>of(
            Map.of(),
            Map.of("tenant", ""),
            Map.of("tenant", Map.of()),
            Map.of("tenant", List.of("acme", "zenith")))) {
      User user = executor(claims);
      assertThat(everyDoor(user, null)).as("%s", claims).containsOnly("refused");
      user.api().get(path).problem(403);
    }
  }

  @Test
  void groupsSpreadOverRowsAndNoGroupMatchesNothing() {
    publish(Map.of("claim", "groups", "list", true), true);
    assertThat(everyDoor(executor(Map.of("groups", List.of("acme", "zenith"))), null))
        .containsOnly("Ada Bob");
    assertThat(everyDoor(executor(Map.of("groups", List.of())), null)).containsOnly("");
    assertThat(everyDoor(executor(Map.of()), null)).containsOnly("refused");
  }

  @Test
  void theSubjectAndAKeysClaimsBindToo() {
    publish(Map.of("claim", "sub"), true);
    site.grant("user:zenith", library, "execute");
    site.grantBackend("user:zenith", library, "query:saved");
    assertThat(site.admin.bearing(site.issuer.token("zenith")).get(path).column("name"))
        .containsExactly("Bob");

    publish(Map.of("claim", "tenant"), true);
    JsonNode key =
        site.admin.post("/keys", Map.of("name", "acme", "claims", Map.of("tenant", "acme"))).json();
    site.grant(key.get("subject").asText(), library, "execute");
    site.grantBackend(key.get("subject").asText(), library, "query:saved");
    assertThat(site.admin.bearing(key.get("secret").asText()).get(path).column("name"))
        .containsExactly("Ada");
  }

  private String group(Map<String, Object> step) {
    Map<String, Object> node = new HashMap<>(step);
    node.put("key", "people");
    String id = site.admin.member("/query-groups", library.id(), "group");
    Object content = Map.of("nodes", List.of(node), "edges", List.of(), "output", "people");
    site.admin
        .post("/query-groups/" + id + "/versions", Map.of("queryGroupVersion", content))
        .expect(201);
    return id;
  }

  @Test
  void neitherAGroupNorASavedArgumentSetOverridesAClaim() {
    Object zenith = run(library.query(), "zenith").get("arguments");
    String withoutSlot = group(Map.of("targetId", library.query()));
    publish(Map.of("required", false), true);
    String open = group(Map.of("targetId", library.query()));
    String fixed = group(Map.of("targetId", library.query(), "arguments", zenith));
    String set = site.admin.member("/argument-sets", library.id(), "zenith");
    site.admin
        .post(
            "/argument-sets/" + set + "/versions",
            Map.of("argumentSetVersion", Map.of("arguments", zenith)))
        .expect(201);
    publish(Map.of("claim", "tenant"), true);
    User user = executor(Map.of("tenant", "acme"));
    site.grant(user.subject(), library, "read");

    assertThat(names(user.api().post("/execute", run(open, null)))).isEqualTo("Ada");
    for (Object attempt :
        List.of(
            run(open, "zenith"),
            run(fixed, null),
            run(withoutSlot, null),
            Map.of("targetId", library.query(), "argumentSetIds", List.of(set)))) {
      user.api().post("/execute", attempt).problem(403);
    }
    executor(Map.of()).api().post("/execute", run(open, null)).problem(403);
  }

  @Test
  void aGroupLiftsNoConstraintForOneWhoMayOnlyExecute() {
    publish(Map.of("enum", List.of("acme")), true);
    String group = group(Map.of("targetId", library.query()));
    Api api = executor(Map.of()).api();
    assertThat(names(api.post("/execute", run(group, "acme")))).isEqualTo("Ada");
    assertThat(names(api.post("/execute", run(group, "zenith")))).isEqualTo("refused");
    assertThat(names(api.post("/execute", run(group, null)))).isEqualTo("refused");
  }

  @Test
  void aBoundParameterIsInNoSchema() {
    publish(Map.of("claim", "tenant"), true);
    User user = executor(Map.of("tenant", "acme"));
    assertThat(mcp(user, "/mcp/" + library.slug()).tool("people").get("inputSchema").toString())
        .doesNotContain("tenant");
    assertThat(user.api().get("/tools/" + library.slug() + "/openapi.json").expect(200).text())
        .contains("people")
        .doesNotContain("tenant");
  }

  @Test
  void aPinnedVersionIsHeldToTheCurrentClaimOrRefused() {
    String unbound = publish(Map.of("required", false), true);
    publish(Map.of("claim", "tenant"), true);
    Api acme = executor(Map.of("tenant", "acme")).api();
    acme.post("/execute", run(versionId(1), null)).problem(403);
    assertThat(acme.get(path + "?version=1").status()).isIn(403, 404);
    assertThat(names(acme.post("/execute", run(unbound, null)))).isEqualTo("Ada");
    assertThat(names(acme.get(path + "?version=2"))).isEqualTo("Ada");
    assertThat(names(acme.post("/execute", run(unbound, "zenith")))).isEqualTo("refused");
    assertThat(names(acme.get(path + "?version=2&tenant=zenith"))).isEqualTo("refused");
  }

  @Test
  void aTextThatTheClaimWouldNotHoldIsNeitherPublishedNorPinned() {
    String loose =
        "SELECT ?name { ?p <urn:x:tenant> ?tenant ; <urn:x:name> ?name OPTIONAL { VALUES ?tenant { UNDEF } } }";
    String earlier =
        site.admin
            .saveVersion(library.query(), loose)
            .expect(201)
            .json()
            .at("/queryVersion/id")
            .asText();
    Object tool =
        Map.of(
            "name",
            "chained",
            "params",
            Map.of("tenant", Map.of("kind", "string", "claim", "tenant")));
    Object chain =
        Map.of(
            "nodes",
            List.of(Map.of("key", "people", "targetId", earlier)),
            "edges",
            List.of(),
            "output",
            "people",
            "tool",
            tool);
    String group = site.admin.member("/query-groups", library.id(), "group");

    assertThat(
            site.admin
                .post("/query-groups/" + group + "/versions", Map.of("queryGroupVersion", chain))
                .problem(400))
        .contains("would not hold every pattern with ?tenant");
    publish(Map.of("claim", "tenant"), true);
    assertThat(site.admin.saveVersion(library.query(), loose).problem(400))
        .contains("would not hold every pattern with ?tenant");
    Api acme = executor(Map.of("tenant", "acme")).api();
    acme.post("/execute", run(earlier, null)).problem(403);
    acme.get(path + "?version=2").problem(403);
  }

  @Test
  void theCurrentConstraintsHoldForOneWhoMayOnlyExecute() {
    String loose = publish(Map.of("required", false), true);
    publish(Map.of("enum", List.of("acme")), true);
    String draft = publish(Map.of("required", false), false);
    User user = executor(Map.of());
    Api api = user.api();
    assertThat(everyDoor(user, "acme")).containsOnly("Ada");
    assertThat(everyDoor(user, "zenith")).containsOnly("refused");
    assertThat(everyDoor(user, null)).containsOnly("refused");

    assertThat(names(api.post("/execute", run(loose, "acme")))).isEqualTo("Ada");
    for (Reply pinned :
        List.of(
            api.post("/execute", run(loose, "zenith")),
            api.post("/execute", run(loose, null)),
            api.post("/execute", run(versionId(1), null)),
            api.get(path + "?version=2&tenant=zenith"),
            api.get(path + "?version=2"))) {
      assertThat(names(pinned)).isEqualTo("refused");
    }
    api.post("/execute", run(draft, "acme")).problem(404);
    api.get(path + "?version=4&tenant=acme").problem(404);

    site.grant(user.subject(), library, "read");
    assertThat(names(api.post("/execute", run(library.query(), "zenith")))).isEqualTo("Bob");
  }

  @Test
  void aCachedAnswerNeedsTheSameGrantsAsAFreshOne() {
    publish(Map.of("required", false), true);
    assertThat(everyDoor(executor(Map.of()), "acme")).containsOnly("Ada");
    User noBackend = site.user();
    site.grant(noBackend.subject(), library, "execute");
    assertThat(everyDoor(noBackend, "acme")).containsOnly("refused");
    assertThat(executor(Map.of()).api().get(path + "?tenant=acme").header("Cache-Control"))
        .contains("private");
  }
}
