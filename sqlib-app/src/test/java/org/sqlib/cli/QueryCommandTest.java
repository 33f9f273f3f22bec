package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.piped;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.TestServer;
import org.sqlib.spi.kit.Prerequisites;

class QueryCommandTest {
  private static final Path CITIES = Prerequisites.checkout().resolve("examples/cities");
  private static final Path QUERY = CITIES.resolve("queries/by-country.rq");
  private static final Path DATA = CITIES.resolve("data-graphs/cities.ttl");

  @TempDir Path folder;

  @Test
  void bindsArgumentsWithTheLibrarysPrefixes() {
    Command run =
        sqlib(
            "query",
            QUERY,
            "--data",
            DATA,
            "--arg",
            "country=\"Brazil\"",
            "--arg",
            "country=\"Kenya\"",
            "--limit",
            "10=3",
            "--format",
            "table");

    assertThat(run.expect(0).out())
        .isEqualTo(
            """
            city         country   population
            -----------  --------  ----------
            "São Paulo"  "Brazil"  11500000
            "Nairobi"    "Kenya"   4400000
            "Brasília"   "Brazil"  2800000
            """);
  }

  @Test
  void theHostsLanguageChangesNoAnswer() throws IOException, InterruptedException {
    Path cases = write(folder, "c.rq", "SELECT (UCASE('i') AS ?up) (LCASE('I') AS ?down) {}");
    var turkish =
        Map.of("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Dsqlib.home=" + Prerequisites.checkout());

    Command run =
        Command.spawned(turkish, folder, "query", cases, "--data", DATA, "--format", "csv");

    assertThat(run.expect(0).out().lines()).containsExactly("up,down", "I,i");
  }

  @Test
  void aLongLoadShowsProgressOnlyOnATerminal() throws IOException, InterruptedException {
    Path large = write(folder, "large.nt", "<urn:x:a> <urn:x:b> <urn:x:c> .\n".repeat(300_000));
    Path count = write(folder, "n.rq", "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }");
    Object[] arguments = {"query", count, "--data", large, "--format", "csv"};
    String home = "-Dsqlib.home=" + Prerequisites.checkout();

    Command watched =
        Command.spawned(
            Map.of("JAVA_TOOL_OPTIONS", home + " -Dsqlib.terminal=err"), folder, arguments);
    Command logged = Command.spawned(Map.of("JAVA_TOOL_OPTIONS", home), folder, arguments);

    assertThat(watched.expect(0).err()).contains("MiB");
    assertThat(logged.expect(0).err()).doesNotContain("MiB");
    assertThat(watched.out()).isEqualTo(logged.out()).isEqualTo("n\r\n1\r\n");
  }

  @Test
  void composesInAPipe() throws IOException {
    String graph = sqlib("query", CITIES.resolve("queries/capitals.rq"), "--data", DATA).out();
    Path count =
        write(folder, "n.rq", "\ufeff# how many\r\nSELECT (COUNT(*) AS ?n)\r\n{ ?s ?p ?o }");

    assertThat(piped(graph, "query", count, "--data", "-", "--format", "csv").expect(0).out())
        .isEqualTo("n\r\n6\r\n");
  }

  @Test
  void queriesAnEndpoint() {
    Api api = TestServer.shared().api();
    String backend = api.memoryBackend(api.dataGraph(api.library("cli"), "<urn:a> <urn:p> 1, 2 ."));
    String url = api.base() + "/backends/" + backend + "/sparql";
    String query = "SELECT ?s { VALUES ?o { UNDEF } ?s ?p ?o }";

    assertThat(
            piped(query, "query", "-", "--endpoint", url, "--arg", "o=2", "--format", "tsv")
                .expect(0)
                .out())
        .isEqualTo("?s\n<urn:a>\n");
  }

  @Test
  void aTableHoldsNoTerminalCommands() {
    String query = "SELECT ('\\u001B[2J' AS ?x) {}";

    assertThat(piped(query, "query", "-", "--data", DATA, "--format", "table").out())
        .contains("\\u001B[2J");
  }

  @Test
  void badInputIsStatusOneWithItsPlace() throws IOException {
    Path query = write(folder, "bad.rq", "#+ description: x\n\nSELECT * {\n  ?s ?p }");
    Path data = write(folder, "bad.ttl", "<urn:a> <urn:p> 1 .\n<urn:a> <urn:p> .");
    Path wide = Files.write(folder.resolve("wide.rq"), "ASK {}".getBytes(StandardCharsets.UTF_16));

    assertThat(sqlib("query", query, "--data", DATA).expect(1).err()).startsWith(query + ":4:9: ");
    assertThat(sqlib("query", QUERY, "--data", data).expect(1).err()).startsWith(data + ":2:17: ");
    assertThat(sqlib("query", wide, "--data", DATA).expect(1).err()).contains("UTF-8");
    assertThat(sqlib("query", QUERY, "--data", "none.ttl").expect(1).err())
        .contains("no such file");
    assertThat(sqlib("query", QUERY, "--data", DATA, "--arg", "town=1").expect(1).err())
        .contains("[country]");
    assertThat(piped("CLEAR ALL", "query", "-", "--data", DATA).expect(1).err()).contains("update");
  }

  @Test
  void wrongUsageIsStatusTwo() {
    sqlib().expect(2);
    sqlib("frobnicate").expect(2);
    sqlib("query", QUERY).expect(2);
    sqlib("query", "-", "--data", "-").expect(2);
    sqlib("query", QUERY, "--data", DATA, "--format", "ttl").expect(2);
    sqlib("query", QUERY, "--data", DATA, "--arg", "France").expect(2);
    sqlib("pull", "a", "b", "--url", "localhost:3000").expect(2);
  }

  @Test
  void everyCommandsHelpHasAnExample() {
    for (Class<?> type : Main.COMMANDS) {
      String name = type.getAnnotation(picocli.CommandLine.Command.class).name();
      if (!name.equals("help")) {
        assertThat(sqlib(name, "--help").expect(0).out()).contains("Example:");
      }
    }
  }
}
