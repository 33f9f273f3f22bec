package org.sqlib.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.sqlib.Api;
import org.sqlib.Api.Reply;
import org.sqlib.auth.Site.User;
import org.sqlib.json.Json;
import org.sqlib.mcp.WireClient;
import org.sqlib.operation.Operation;
import org.sqlib.operation.Operation.Exposure;
import org.sqlib.operation.Route;

/** Calls every declared operation, on both doors, as callers who should get little or nothing. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OperationWalkTest {
  /** What any signed-in caller may use, since it touches nothing that is stored. */
  private static final Set<String> NEEDS_NO_GRANT =
      Set.of("me_get", "backends_listTypes", "detection_format");

  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  /** One way to ask for something. The operator rewrites the ids in the request. */
  private interface Attempt {
    Outcome make(String token, UnaryOperator<String> ids);
  }

  private record Step(String name, String door, boolean writes, Attempt attempt) {
    @Override
    public String toString() {
      return name + " over " + door;
    }
  }

  private record Outcome(int status, String text) {
    /** A refusal, an empty list, or the verdict that something named does not exist. */
    boolean givesNothing() {
      JsonNode body = status == 200 ? Json.parse(text) : Json.object();
      return status == 403
          || status == 404
          || (body.has("items") && body.get("items").isEmpty() && body.path("total").asInt() == 0)
          || !body.path("valid").asBoolean(true);
    }
  }

  private final Site site = Site.shared();
  private final Vault vault = new Vault(site);
  private final List<Step> steps = steps();
  private String storedBefore;

  private List<Step> steps() {
    List<Step> all = new ArrayList<>();
    for (Operation operation : site.server.services().operations()) {
      Vault.Aim aim = vault.aim(operation);
      all.add(
          new Step(operation.name(), "REST", operation.writes(), overRest(operation.route(), aim)));
      if (operation.exposure() != Exposure.REST_ONLY) {
        ObjectNode arguments =
            operation.nestsBody() ? Json.object().set("body", aim.input()) : aim.input().deepCopy();
        aim.pathValues()
            .forEach(
                (name, value) ->
                    arguments.set(name, Json.tree(name.equals("version") ? (Object) 1 : value)));
        all.add(
            new Step(
                operation.name(),
                "MCP",
                operation.writes(),
                overMcp("/mcp", operation.name(), arguments)));
      }
    }
    String slug = vault.library.slug();
    String protocol = "/backends/" + vault.library.backend() + "/sparql";
    for (String path :
        List.of(
            protocol + "?query=ASK%7B%7D",
            "/tools/" + slug + "/" + Vault.TOOL,
            "/tools/" + slug + "/openapi.json")) {
      all.add(
          new Step(path, "REST", false, (token, ids) -> outcome(api(token).get(ids.apply(path)))));
    }
    all.add(
        new Step(
            protocol,
            "REST",
            true,
            (token, ids) ->
                outcome(
                    api(token)
                        .with("Content-Type", "application/sparql-update")
                        .post(ids.apply(protocol), "CLEAR ALL"))));
    all.add(
        new Step(
            Vault.TOOL, "/mcp", false, overMcp("/mcp", slug + "__" + Vault.TOOL, Json.object())));
    all.add(
        new Step(
            Vault.TOOL, "/mcp/slug", false, overMcp("/mcp/" + slug, Vault.TOOL, Json.object())));
    return all;
  }

  private Api api(String token) {
    return token == null ? site.server.api() : site.server.api().bearing(token);
  }

  private WireClient mcp(String endpoint, String token) {
    return WireClient.at(URI.create(site.server.base() + endpoint))
        .with("Authorization", token == null ? null : "Bearer " + token)
        .stateless();
  }

  private static Outcome outcome(Reply reply) {
    return new Outcome(reply.status(), reply.text());
  }

  private Attempt overRest(Route route, Vault.Aim aim) {
    StringBuilder target =
        new StringBuilder(
            Pattern.compile("\\{(\\w+)}")
                .matcher(route.path())
                .replaceAll(name -> aim.pathValues().get(name.group(1))));
    if (!route.hasBody()) {
      aim.input()
          .properties()
          .forEach(
              field ->
                  target
                      .append(target.indexOf("?") < 0 ? '?' : '&')
                      .append(field.getKey())
                      .append('=')
                      .append(field.getValue().asText()));
    }
    return (token, ids) ->
        outcome(
            api(token)
                .send(
                    route.method(),
                    ids.apply(target.toString()),
                    route.hasBody() ? ids.apply(aim.input().toString()) : null));
  }

  private Attempt overMcp(String endpoint, String tool, ObjectNode arguments) {
    return (token, ids) -> {
      HttpResponse<String> response =
          mcp(ids.apply(endpoint), token)
              .post(
                  WireClient.toolCall(
                      ids.apply(tool), Json.parse(ids.apply(arguments.toString()))));
      JsonNode message = WireClient.message(response);
      if (!message.has("result")) {
        // An unknown tool is a protocol error, whatever the HTTP status.
        return new Outcome(
            message.at("/error/code").asInt() == -32602 ? 404 : response.statusCode(),
            message.toString());
      }
      String text = WireClient.text(message.get("result"));
      return new Outcome(
          message.at("/result/isError").asBoolean() ? Json.parse(text).get("status").asInt() : 200,
          text);
    };
  }

  private String stored() {
    return site.server
        .services()
        .store
        .read(
            handle ->
                List.of("entity", "entity_version", "reference", "access_grant", "api_key").stream()
                    .map(
                        table ->
                            "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM "
                                + table
                                + " t")
                    .map(sql -> handle.select(sql).mapTo(String.class).one())
                    .toList()
                    .toString());
  }

  private final User nobody = site.user();
  private final User executor = site.user();
  private final User reader = site.user();

  OperationWalkTest() {
    site.grant(executor.subject(), vault.library, "execute");
    site.grantBackend(executor.subject(), vault.library, "query:saved");
    site.grant(reader.subject(), vault.library, "read");
  }

  @BeforeEach
  void noteWhatIsStored() {
    storedBefore = stored();
  }

  @AfterEach
  void nothingWasWritten() {
    assertThat(stored()).isEqualTo(storedBefore);
  }

  @Test
  void theWalkAimsAtThingsThatAnAdministratorCanRead() {
    assertThat(steps).hasSizeGreaterThan(100);
    StringBuilder read = new StringBuilder();
    assertSoftly(
        softly ->
            steps.stream()
                .filter(step -> !step.writes())
                .forEach(
                    step -> {
                      Outcome outcome = step.attempt().make(Site.ADMIN_KEY, id -> id);
                      softly
                          .assertThat(outcome.status())
                          .as("%s: %s", step, outcome)
                          .isEqualTo(200);
                      read.append(outcome.text());
                    }));
    assertThat(read).contains(Vault.NAME, Vault.TEXT);
  }

  @Test
  void anAnonymousCallerGetsOnlyThePublicRoutes() {
    assertThat(steps)
        .allSatisfy(
            step -> assertThat(step.attempt().make(null, id -> id).status()).isEqualTo(401));
    for (String path :
        List.of("/health", "/openapi.json", "/docs", "/.well-known/oauth-protected-resource/mcp")) {
      assertThat(api(null).get(path).expect(200).text())
          .doesNotContain(Vault.NAME, vault.library.slug());
    }
    for (String path :
        List.of(
            "/docs/../libraries",
            "/oauth/%2e%2e/libraries",
            "/health;/../libraries",
            "//libraries",
            "/libraries;/docs/")) {
      assertThat(api(null).get(path).status()).as(path).isIn(400, 401, 404);
    }
  }

  @Test
  void aCallerWithNoGrantsCannotTellWhatExistsFromWhatDoesNot() {
    String absent = UUID.randomUUID().toString();
    UnaryOperator<String> unknownIds =
        text ->
            UUID_TEXT
                .matcher(text)
                .replaceAll(absent)
                .replace(vault.library.slug(), "no-such-library");
    assertSoftly(
        softly -> {
          for (Step step : steps) {
            Outcome outcome = step.attempt().make(nobody.token(), id -> id);
            softly.assertThat(outcome.text()).as("%s", step).doesNotContain(Vault.NAME, Vault.TEXT);
            if (!NEEDS_NO_GRANT.contains(step.name())) {
              softly
                  .assertThat(outcome.givesNothing())
                  .as("%s is refused or empty: %s", step, outcome)
                  .isTrue();
              softly
                  .assertThat(step.attempt().make(nobody.token(), unknownIds))
                  .as("%s on what does not exist", step)
                  .isEqualTo(new Outcome(outcome.status(), unknownIds.apply(outcome.text())));
            }
          }
        });
  }

  @Test
  void noListOfToolsOrResourcesNamesAHiddenLibrary() {
    String slug = vault.library.slug();
    assertThat(mcp("/mcp", executor.token()).toolNames()).contains(slug + "__" + Vault.TOOL);
    for (String method :
        List.of(
            "server/discover",
            "tools/list",
            "resources/list",
            "resources/templates/list",
            "prompts/list")) {
      assertThat(mcp("/mcp", nobody.token()).ask(WireClient.request(method, Map.of())).toString())
          .doesNotContain(slug, Vault.NAME);
    }
  }

  @Test
  void oneWhoMayOnlyExecuteNeverSeesAText() {
    assertThat(steps)
        .allSatisfy(
            step ->
                assertThat(step.attempt().make(executor.token(), id -> id).text())
                    .doesNotContain(Vault.TEXT));
    assertThat(mcp("/mcp", executor.token()).tools().toString()).doesNotContain(Vault.TEXT);
  }

  @Test
  void oneWhoMayOnlyReadChangesNothing() {
    assertThat(steps)
        .filteredOn(Step::writes)
        .allSatisfy(
            step ->
                assertThat(step.attempt().make(reader.token(), id -> id).status()).isIn(403, 404));
  }
}
