package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

class TestCommandTest {
  private final Api api = TestServer.shared().api();

  @TempDir Path temporary;
  private Path library;

  @BeforeEach
  void copyTheExample() throws IOException {
    library = Files.createDirectory(temporary.resolve("library"));
    PathUtils.copyDirectory(Prerequisites.checkout().resolve("examples/cities"), library);
  }

  @Test
  void theManualsRecipeForCiWorks() throws IOException {
    replaceIn("library.yml", "slug: cities", "slug: from-ci");
    String manual = Files.readString(Prerequisites.checkout().resolve("docs/folders.md"));
    List<String> recipe = manual.split("## In CI\n\n```sh\n")[1].split("```")[0].lines().toList();
    Path results = temporary.resolve("results.xml");

    for (String line : recipe) {
      String filled =
          line.replace("\"$LIBRARY\"", library.toString())
              .replace("\"$SQLIB_URL\"", api.base().toString())
              .replace("results.xml", results.toString());
      sqlib(Arrays.stream(filled.split(" ")).skip(1).toArray()).expect(0);
    }

    assertThat(results).content().contains("the largest comes first");
    assertThat(api.get("/tools/from-ci/larger-than?minimum=12000000").column("city"))
        .containsExactly("Tokyo");
  }

  @Test
  void aFolderIsJudgedAsTheServerJudgesIt() throws IOException {
    replaceIn("data-graphs/cities.ttl", "\"Osaka\"", "\"Kobe\"");
    push("judged").expect(0);

    Command alone = sqlib("test", library, "--junit", "-").expect(1);

    assertThat(alone.err()).isEqualTo(sqlib("test", "judged", "--url", api.base()).out());
    assertThat(alone.out()).startsWith("<?xml").contains("<failure", "Kobe");
  }

  @Test
  void aFailureIsStatusOneWithTheDifference() throws IOException {
    replaceIn("data-graphs/cities.ttl", "\"Osaka\"", "\"Kyoto\"");
    push("failing").expect(0);

    assertThat(sqlib("test", "failing", "--url", api.base()).expect(1).out())
        .containsPattern("missing .*Osaka")
        .containsPattern("unexpected .*Kyoto")
        .contains("0 passed, 1 failed");
  }

  @Test
  void requiredTestsJudgeAPushAndItsDryRun() throws IOException {
    replaceIn("library.yml", "prefixes:", "requireTests: true\nprefixes:");
    push("guarded").expect(0);
    replaceIn("queries/by-country.rq", "DESC(?population)", "?population");

    assertThat(push("guarded", "--dry-run").expect(1).err()).contains("the largest comes first");
    push("guarded").expect(1);
    sqlib("test", "guarded", "--url", api.base()).expect(0);
  }

  @Test
  void groupsArgumentSetsAndTestsTravelByName() throws IOException {
    write(
        library,
        "query-groups/a.yml",
        "{nodes: [{key: one, targetId: 'sqlib:query/capitals'}], edges: [], output: one}");
    write(library, "argument-sets/none.yml", "arguments: []\nlimits: [{name: '10', value: 2}]");
    replaceIn(
        "tests/by-country.yml",
        "    ordered:",
        "    argumentSetIds: [none]\n    dataGraphs: [{dataGraphId: cities}]\n    ordered:");
    sqlib("test", library).expect(0);
    push("composed").expect(0);
    assertThat(push("composed").out()).contains(" 0 changed");
    replaceIn("queries/capitals.rq", "WHERE", "where");
    assertThat(push("composed").out()).contains("updated query-group a");

    Path pulled = temporary.resolve("pulled");
    sqlib("pull", "composed", pulled, "--url", api.base()).expect(0);
    assertThat(pulled.resolve("query-groups/a.yml")).content().contains("sqlib:query/capitals@2");
    assertThat(sqlib("push", pulled, "--url", api.base()).expect(0).out()).contains(" 0 changed");
    sqlib("push", pulled, "--url", api.base(), "--slug", "recomposed").expect(0);
    sqlib("test", "recomposed", "--url", api.base()).expect(0);
  }

  private Command push(String slug, String... options) {
    List<Object> line =
        new ArrayList<>(List.of("push", library, "--url", api.base(), "--slug", slug));
    line.addAll(List.of(options));
    return sqlib(line.toArray());
  }

  private void replaceIn(String file, String old, String replacement) throws IOException {
    String text = Files.readString(library.resolve(file));
    assertThat(text).contains(old);
    write(library, file, text.replace(old, replacement));
  }
}
