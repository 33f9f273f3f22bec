package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.piped;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlib.Api;
import org.sqlib.TestServer;

/** Rule sets that import one another, as they travel and are pruned. */
class RuleImportsTest {
  private final Api api = TestServer.shared().api();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thoseThatCameToImportEachOtherTravelAndGoTogether(boolean firstIsOlder) throws IOException {
    String slug = "mutual-" + firstIsOlder;
    String library = api.create("/libraries", Map.of("name", slug, "slug", slug));
    String older = api.member("/rule-sets", library, firstIsOlder ? "a" : "b");
    String newer = api.member("/rule-sets", library, firstIsOlder ? "b" : "a");
    String a = firstIsOlder ? older : newer;
    String b = firstIsOlder ? newer : older;
    save(a, fact(1));
    save(b, "IMPORTS <a.srl>\n" + fact(2));
    save(a, "IMPORTS <b.srl>\n" + fact(3));

    String export = sqlib("export", slug, "--url", api.base()).expect(0).out();
    piped(export, "import", "-", "--url", api.base(), "--slug", slug + "-copy").expect(0);
    assertThat(api.get("/libraries/" + slug + "-copy/export").json().get("items"))
        .containsExactlyInAnyOrderElementsOf(
            api.get("/libraries/" + slug + "/export").json().get("items"));

    sqlib("pull", slug, folder, "--url", api.base()).expect(0);
    sqlib("lint", folder).expect(0);
    assertThat(push(slug).expect(0).out()).contains(" 0 changed");
    assertThat(push(slug + "-new").expect(0).out())
        .contains("created rule-set a", "created rule-set b");
    assertThat(push(slug + "-new").expect(0).out()).contains(" 0 changed");

    for (String name : new String[] {"a.srl", "a.v1.srl", "b.srl"}) {
      Files.delete(folder.resolve("rule-sets").resolve(name));
    }
    assertThat(push(slug).expect(0).out()).contains("deleted rule-set a", "deleted rule-set b");
  }

  @Test
  void thoseThatImportEachOtherAreDeletedTogetherOnRequest() {
    String library = api.library("circle deleted");
    String a = api.member("/rule-sets", library, "a");
    String b = api.member("/rule-sets", library, "b");
    String user = api.member("/rule-sets", library, "user");
    save(a, fact(1));
    save(b, "IMPORTS <a.srl>");
    assertThat(api.delete("/rule-sets/" + a + "?cascade=true").problem(409))
        .contains("by rule-set 'b'");
    save(a, "IMPORTS <b.srl>");
    save(user, "IMPORTS <b.srl>");

    api.delete("/rule-sets/" + a + "?cascade=true").problem(409);
    api.delete("/rule-sets/" + user).expect(204);
    assertThat(api.delete("/rule-sets/" + a).problem(409)).contains("'a' and 'b'", "cascade=true");
    api.delete("/rule-sets/" + a + "?cascade=true").expect(204);

    assertThat(api.get("/rule-sets?libraryId=" + library).json().get("items")).isEmpty();
  }

  @Test
  void aCircleOfCurrentVersionsIsRefusedByLintAndPushAlike() throws IOException {
    write(folder, "rule-sets/a.srl", "IMPORTS <b.srl>\n" + fact(1));
    write(folder, "rule-sets/b.srl", "IMPORTS <a.srl>\n" + fact(2));

    assertThat(sqlib("lint", folder).expect(1).out()).contains("b.srl: b → a → b is a circle");
    assertThat(push("circle").expect(1).err()).contains("b.srl: b → a → b is a circle");
    api.get("/libraries/circle").problem(404);
  }

  @Test
  void pruningKeepsWhatOnlyAnEarlierVersionUses() throws IOException {
    write(folder, "rule-sets/a.srl", "IMPORTS <b.srl>\n" + fact(1));
    Path b = write(folder, "rule-sets/b.srl", "IMPORTS <c.srl>\n" + fact(2));
    Path c = write(folder, "rule-sets/c.srl", fact(3));
    push("history").expect(0);
    Files.delete(b);
    Files.delete(c);
    assertThat(push("history").expect(1).err()).contains("still referred to by rule-set 'a'");

    write(folder, "rule-sets/a.srl", fact(1));

    assertThat(push("history").expect(0).out())
        .contains("updated rule-set a", "kept rule-set b", "kept rule-set c", "An earlier version");
  }

  private static String fact(int number) {
    return "DATA { <urn:a> <urn:p> " + number + " }\n";
  }

  private void save(String ruleSet, String srl) {
    api.post("/rule-sets/" + ruleSet + "/versions", Map.of("ruleSetVersion", Map.of("srl", srl)))
        .expect(201);
  }

  private Command push(String slug) {
    return sqlib("push", folder, "--url", api.base(), "--slug", slug, "--prune");
  }
}
