package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;

class PushAndPullTest {
  private static final AtomicInteger LIBRARIES = new AtomicInteger();
  private static final String TOOL = "#+ tool: {name: values}\n\n";
  private static final String VALUES = "SELECT ?o { ?s ex:p ?o } ORDER BY ?o\n";

  private final Api api = TestServer.shared().api();
  private final String slug = "pushed-" + LIBRARIES.incrementAndGet();

  @TempDir Path temporary;
  private Path folder;

  @BeforeEach
  void writeFolder() throws IOException {
    folder = temporary.resolve(slug);
    write(folder, "library.yml", "defaultBackend: memory\nprefixes: {ex: 'urn:ex:'}\n");
    write(folder, "data-graphs/data.ttl", "<urn:a> <urn:ex:p> 1 ; <urn:other:p> 9 .");
    write(
        folder,
        "backends/memory.yml",
        "{backendType: jena-memory, config: {sources: [{dataGraphId: data}]}}");
    write(folder, "queries/values.rq", "#+ tags: [numbers]\n" + TOOL + VALUES);
  }

  @Test
  void onlyWhatChangedGetsAVersion() throws IOException {
    assertThat(push().expect(0).out()).contains("created query values", "5 changed, 0 unchanged");
    assertThat(values()).containsExactly("1");
    assertThat(push().out()).isEqualTo(slug + ": 0 changed, 5 unchanged\n");

    write(folder, "data-graphs/data.ttl", "<urn:a> <urn:ex:p> 2 .");
    write(
        folder,
        "queries/values.rq",
        "\ufeff" + ("#+ description: New\n" + TOOL + VALUES).replace("\n", "\r\n"));
    push().expect(0);

    assertThat(values()).containsExactly("2");
    assertThat(query("values").get("description").asText()).isEqualTo("New");
    assertThat(query("values").get("tags")).isEmpty();
    assertThat(query("values").get("currentVersionNumber").asInt()).isEqualTo(1);
  }

  @Test
  void aNewerFormatIsRefusedBeforeAnythingElseIsRead() throws IOException {
    push().expect(0);
    Path pulled = temporary.resolve("pulled");
    pull(pulled).expect(0);
    assertThat(pulled.resolve("library.yml")).content().startsWith("format: 1\n");

    write(folder, "library.yml", "format: 2\nnovelty: true\n");
    write(folder, "queries/novel.rq", "#+ [\nASK {}");
    String refusal =
        folder.resolve("library.yml")
            + ": This folder has format 2, and this sqlib reads format 1. Use a newer sqlib.\n";

    assertThat(push().expect(1).err()).isEqualTo(refusal);
    assertThat(pull(folder, "--force").expect(1).err()).isEqualTo(refusal);
    assertThat(sqlib("test", folder).expect(1).err()).isEqualTo(refusal);
    assertThat(sqlib("lint", folder).expect(1).out()).isEqualTo(refusal);
    assertThat(sqlib("lint", folder.resolve("queries/values.rq")).expect(1).out())
        .contains("format 2");
    assertThat(
            Command.piped("{\"novelty\": 1, \"format\": 2}", "import", "-", "--url", api.base())
                .expect(1)
                .err())
        .contains("Use a newer sqlib");
  }

  @Test
  void aChangedPrefixReachesTheQueriesThatUseIt() throws IOException {
    push().expect(0);
    write(folder, "library.yml", "defaultBackend: memory\nprefixes: {ex: 'urn:other:'}\n");
    push().expect(0);

    assertThat(values()).containsExactly("9");
  }

  @Test
  void removingTheToolUnpublishesIt() throws IOException {
    push().expect(0);
    write(folder, "queries/values.rq", VALUES);
    push().expect(0);

    api.get("/tools/" + slug + "/values").expect(404);
    assertThat(push().out()).contains(" 0 changed");
  }

  @Test
  void aDryRunShowsTheDifferenceAndSavesNothing() throws IOException {
    push("--dry-run").expect(0);
    api.get("/libraries/" + slug).expect(404);
    push().expect(0);
    write(folder, "data-graphs/data.ttl", "<urn:a> <urn:ex:p> 2 .");

    assertThat(push("--dry-run").expect(0).out())
        .contains("updated data-graph data", "  +<urn:a> <urn:ex:p> 2 .");
    assertThat(values()).containsExactly("1");
  }

  @Test
  void oneBadFileSavesNothing() throws IOException {
    push().expect(0);
    write(folder, "data-graphs/data.ttl", "<urn:a> <urn:ex:p> 2 .");
    write(folder, "queries/z.rq", "#+ description: x\n\nASK {\n ?s }");

    assertThat(push().expect(1).err()).contains("z.rq:4:5: ");
    assertThat(values()).containsExactly("1");
  }

  @Test
  void deletesOnlyWithPrune() throws IOException {
    write(folder, "queries/extra.rq", "ASK {}");
    push().expect(0);
    Files.delete(folder.resolve("queries/extra.rq"));
    assertThat(push().expect(0).out()).contains("kept query extra");

    Files.move(folder.resolve("queries/values.rq"), folder.resolve("queries/renamed.rq"));
    assertThat(push("--prune").expect(0).out())
        .contains("deleted query extra", "deleted query values");
    assertThat(queries().map(query -> query.get("name").asText())).containsExactly("renamed");
    assertThat(values()).containsExactly("1");
  }

  @Test
  void aChangeOnTheServerIsAConflictUntilItIsPulled() throws IOException {
    push().expect(0);
    api.saveVersion(query("values").get("id").asText(), "SELECT (7 AS ?o) {}").expect(201);
    api.query(slug, "theirs", "ASK {}");

    assertThat(push("--prune").expect(1).err()).contains("query values", "query theirs");
    Path freshClone = Files.createDirectories(temporary.resolve("clone").resolve(slug));
    PathUtils.copyDirectory(folder, freshClone);
    PathUtils.deleteDirectory(freshClone.resolve(".sqlib"));
    assertThat(sqlib("push", freshClone, "--url", api.base()).expect(1).err())
        .contains("query values");
    assertThat(values()).containsExactly("7");

    pull(folder).expect(0);
    assertThat(folder.resolve("queries/theirs.rq")).hasContent("ASK {}");
    write(folder, "queries/values.rq", TOOL + "SELECT (8 AS ?o) {}");
    push().expect(0);
    assertThat(values()).containsExactly("8");
  }

  @Test
  void aStaleFolderCannotUndoAColleaguesPush() throws IOException {
    push().expect(0);
    Path colleague = temporary.resolve("colleague");
    pull(colleague).expect(0);
    write(colleague, "data-graphs/data.ttl", "<urn:a> <urn:ex:p> 2 .");
    sqlib("push", colleague, "--url", api.base()).expect(0);

    assertThat(push().expect(1).err()).contains("data-graph data");
    push("--force").expect(0);
    assertThat(values()).containsExactly("1");
  }

  @Test
  void pullKeepsEditsThatWereNotPushed() throws IOException {
    write(folder, "queries/gone.rq", "ASK {}");
    push().expect(0);
    Path edited = write(folder, "queries/values.rq", "SELECT (8 AS ?o) {}");
    api.delete("/queries/" + query("gone").get("id").asText()).expect(204);

    assertThat(pull(folder).expect(0).out())
        .isEqualTo("deleted " + folder.resolve("queries/gone.rq") + "\n");
    api.saveVersion(query("values").get("id").asText(), "SELECT (7 AS ?o) {}").expect(201);
    assertThat(pull(folder).expect(1).err()).contains("query values");
    assertThat(edited).hasContent("SELECT (8 AS ?o) {}");
    pull(folder, "--force").expect(0);
    assertThat(edited).content().endsWith("SELECT (7 AS ?o) {}");
  }

  @Test
  void pinsReferToEarlierVersions() throws IOException {
    write(folder, "data-graphs/data.v1.ttl", "<urn:a> <urn:ex:p> 0 .");
    write(folder, "rules/double.srl", "RULE { ?s <urn:ex:p> 5 } WHERE { ?s <urn:ex:p> 0 }");
    write(folder, "rule-sets/z-members.yml", "rules: [double]");
    write(folder, "rule-sets/all.srl", "IMPORTS <z-members.srl>");
    write(
        folder,
        "backends/memory.yml",
        "{backendType: jena-memory, config: {sources: [{dataGraphVersionId: data@1}], ruleSetId: all}}");
    push().expect(0);
    assertThat(values()).containsExactly("0", "5");
    assertThat(push().out()).contains(" 0 changed");

    write(folder, "rules/double.srl", "RULE { ?s <urn:ex:p> 6 } WHERE { ?s <urn:ex:p> 0 }");
    push().expect(0);
    assertThat(values()).containsExactly("0", "6");

    Path pulled = temporary.resolve("pulled");
    pull(pulled).expect(0);
    assertThat(sqlib("push", pulled, "--url", api.base()).out()).contains(" 0 changed");
    sqlib("push", pulled, "--url", api.base(), "--slug", slug + "-copy").expect(0);
    assertThat(api.get("/tools/" + slug + "-copy/values").column("o")).containsExactly("0", "6");
  }

  @Test
  void backendBindsToOneOfTheServer() {
    String data = api.dataGraph(api.library("other"), "<urn:a> <urn:ex:p> 42 .");
    api.put("/backends/" + api.memoryBackend(data), Map.of("name", slug)).expect(200);

    assertThat(push("--backend", "missing").expect(1).err()).contains("no backend 'missing'");
    push("--backend", slug).expect(0);
    assertThat(values()).containsExactly("42");
  }

  @Test
  void pullThenPushChangesNothingWhateverTheNamesAndTexts() throws IOException {
    api.create("/libraries", Map.of("name", "Any", "slug", slug));
    Random random = new Random(11);
    List<String> names =
        new ArrayList<>(List.of("a", "a", "A", "a #2", "..", "/x", "a.v1", "a@1", "x".repeat(400)));
    for (int count = 0; count < 15; count++) {
      names.add("n" + awkward(random).replaceAll("\\p{Cc}|[^\\p{ASCII}]", ""));
    }
    for (String name : names) {
      String tag = api.member("/tags", slug, name);
      String id =
          api.create(
              "/queries",
              Map.of(
                  "name",
                  name,
                  "isPartOf",
                  List.of(slug),
                  "description",
                  awkward(random),
                  "tags",
                  List.of(tag)));
      String start = List.of("", "\n", "#+ x: [\n", "\ufeff").get(random.nextInt(4));
      api.saveVersion(id, start + "ASK {\r\n}").expect(201);
    }
    api.member("/queries", slug, "no version yet");

    Path pulled = temporary.resolve("deep/pulled");
    pull(pulled).expect(0);

    assertThat(pulled.getParent().toFile().list()).containsExactly("pulled");
    assertThat(sqlib("push", pulled, "--url", api.base(), "--prune").expect(0).out())
        .isEqualTo(slug + ": 0 changed, " + (2 * names.size() + 2) + " unchanged\n");
    assertThat(pull(pulled).out()).contains("up to date");
  }

  private static String awkward(Random random) {
    List<String> pieces =
        List.of(
            "no", "1e3", "0x1F", "null", ": ", " #", "\n", "\r\n", "\t", "'", "\"", "\\", "../",
            "é", "😀", "\u2028", "- ", "*", " ");
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(5), 0, pieces.size()).forEach(at -> text.append(pieces.get(at)));
    return text.toString();
  }

  private Command push(String... options) {
    return sqlib(
        Stream.concat(Stream.of("push", folder, "--url", api.base()), Stream.of(options))
            .toArray());
  }

  private Command pull(Path into, String... options) {
    return sqlib(
        Stream.concat(Stream.of("pull", slug, into, "--url", api.base()), Stream.of(options))
            .toArray());
  }

  private List<String> values() {
    return api.get("/tools/" + slug + "/values").column("o");
  }

  private Stream<JsonNode> queries() {
    return api.get("/queries?libraryId=" + slug).json().get("items").valueStream();
  }

  private JsonNode query(String name) {
    return queries()
        .filter(query -> query.get("name").asText().equals(name))
        .findAny()
        .orElseThrow();
  }
}
