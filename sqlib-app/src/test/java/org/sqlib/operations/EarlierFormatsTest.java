package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.backup.Restore;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.spi.kit.Prerequisites;

/**
 * Each folder under {@code formats} holds a database that {@link Sample} filled, and what that
 * version said of it. A failure here is a failed upgrade: mend the program, never the folder.
 */
class EarlierFormatsTest {
  static Stream<Path> formats() throws IOException {
    try (Stream<Path> folders =
        Files.list(Prerequisites.checkout().resolve("sqlib-app/src/test/resources/formats"))) {
      return folders.toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void opensWhole(Path format) throws IOException {
    DatabaseSettings database = TestDatabases.create();
    Restore.load(format.resolve("database.sqlib.gz"), database);
    int audited = Databases.contents(database).get("audit_event").size();
    JsonNode answers = Json.parse(Files.readString(format.resolve("answers.json")));

    try (TestServer server = Databases.serverOn(database).env("SQLIB_AUDIT_DAYS", "0").start()) {
      Api api = server.api();
      for (var answer : answers.properties()) {
        assertHolds(
            answer.getKey(), api.get(answer.getKey()).expect(200).json(), answer.getValue());
      }
      assertThat(api.get("/audit").json().get("total").asInt()).isGreaterThanOrEqualTo(audited);
      assertThat(api.get("/catalog?kind=backend").text()).contains("Which river joins which");

      assertThat(api.get("/tools/cities/by-country?country=Japan").column("city"))
          .containsExactly("Tokyo", "Osaka");
      assertThat(
              api.post("/tests/run", Map.of("libraryId", "cities"))
                  .json()
                  .get("success")
                  .asBoolean())
          .isTrue();
      Object group =
          Map.of(
              "targetId",
              only(api, "query-groups"),
              "argumentSetIds",
              List.of(only(api, "argument-sets")));
      assertThat(api.post("/execute", group).column("river"))
          .containsExactly("https://example.org/Saône");
      assertThat(api.post("/execute", Map.of("targetId", only(api, "rule-sets"))).text())
          .contains("fedBy", "Marne");
      assertThat(
              api.saveVersion(only(api, "queries"), "ASK {}")
                  .json()
                  .at("/queryVersion/version")
                  .asInt())
          .isEqualTo(4);
    }
  }

  private static String only(Api api, String collection) {
    return api.get("/" + collection + "?libraryId=rivers").json().at("/items/0/id").asText();
  }

  /** A later version may say more, and nothing less or different. */
  private static void assertHolds(String place, JsonNode now, JsonNode then) {
    if (then.isObject()) {
      then.properties()
          .forEach(
              field ->
                  assertHolds(
                      place + "." + field.getKey(), now.path(field.getKey()), field.getValue()));
    } else if (then.isArray()) {
      assertThat(now.size()).as(place).isEqualTo(then.size());
      for (int at = 0; at < then.size(); at++) {
        assertHolds(place + "[" + at + "]", now.path(at), then.get(at));
      }
    } else {
      assertThat(now).as(place).isEqualTo(then);
    }
  }
}
