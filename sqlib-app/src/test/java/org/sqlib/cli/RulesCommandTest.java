package org.sqlib.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesCommandTest {
  private static final String PREFIX = "PREFIX : <urn:x:>\n";
  private static final String RULES =
      PREFIX
          + "RULE { ?x :above ?y } WHERE { ?x :on ?y }\nRULE :up { ?x :above ?z } WHERE { ?x :above/:on ?z }\n";
  private static final List<String> INFERRED =
      List.of(
          "<urn:x:a> <urn:x:above> <urn:x:b> .",
          "<urn:x:b> <urn:x:above> <urn:x:é> .",
          "<urn:x:a> <urn:x:above> <urn:x:é> .");

  @TempDir Path folder;

  private record Run(int status, String out, String err) {}

  @Test
  void tenMillionDerivedTriplesFitInAGigabyte() throws IOException, InterruptedException {
    String members =
        IntStream.range(0, 3200)
            .mapToObj(n -> ":n" + n + " :in :club .\n")
            .collect(Collectors.joining("", PREFIX, ""));
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "rules",
                file("r.srl", PREFIX + "RULE { ?x :knows ?y } WHERE { ?x :in ?c . ?y :in ?c }"),
                "--data",
                file("members.ttl", members))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();

    try (BufferedReader written = process.inputReader(UTF_8)) {
      assertThat(written.lines().count()).isEqualTo(10_240_000);
    }
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void writesTheInferenceGraphOfSeveralFiles() throws IOException {
    Run run =
        rules(
            file("r.srl", "\ufeff" + RULES.replace("\n", "\r\n")),
            "--data",
            file("one.ttl", PREFIX + ":a :on :b ."),
            file("two.nq", "<urn:x:b> <urn:x:on> <urn:x:é> <urn:x:graph> ."),
            "--stats");

    assertThat(run.status).isZero();
    assertThat(run.out.lines()).containsExactlyInAnyOrderElementsOf(INFERRED);
    assertThat(run.err).contains("<urn:x:up> (line 3)", "3 inferred from 2 triples");
  }

  @Test
  void explainsATriple() throws IOException {
    Run run = rules(file("r.srl", RULES), "--data", data(), "--explain", ":a :above :é");

    assertThat(run.out)
        .isEqualTo(
            """
            :a :above :é
              by <urn:x:up> (line 3)
              from :a :above :b
              from :b :on :é
            :a :above :b
              by the rule at line 2
              from :a :on :b
            """);
  }

  @Test
  void importsEachLocalFileOnceAndKeepsTheirBlankNodesApart() throws IOException {
    file("more/other.srl", PREFIX + "IMPORTS <../main.srl> DATA { _:b :p 1 }");

    Run run =
        rules(
            file(
                "main.srl",
                PREFIX + "IMPORTS <more/other.srl> IMPORTS <./more/other.srl> DATA { _:b :p 1 }"));

    assertThat(run.out.lines()).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void anImportThatIsNotALocalFileOrDoesNotParseIsAnError() throws IOException {
    file("broken.srl", "\nRULE");

    Run run =
        rules(
            file(
                "r.srl",
                "IMPORTS <urn:sqlib:rule-set:1>\nIMPORTS <missing.srl>\nIMPORTS <broken.srl>"));

    assertThat(run.status).isEqualTo(1);
    assertThat(run.err)
        .contains("r.srl:1:1", "Only local files", "r.srl:2:1", "no such file", "broken.srl:2:5");
  }

  @Test
  void theOutputFileIsReplacedOnlyByAWholeGraph() throws IOException {
    String rules = file("r.srl", RULES);
    String out = file("out.nt", "earlier");

    assertThat(rules(rules, "--data", data(), "--out", out, "--max-triples", "2").status)
        .isEqualTo(1);
    assertThat(Path.of(out)).hasContent("earlier");
    assertThat(rules(rules, "--data", data(), "--out", data()).status).isEqualTo(2);
    assertThat(rules(rules, "--data", data(), "--out", out).status).isZero();
    assertThat(Files.readAllLines(Path.of(out))).containsExactlyInAnyOrderElementsOf(INFERRED);
  }

  private String data() throws IOException {
    return file("data.ttl", PREFIX + ":a :on :b . :b :on :é .");
  }

  private String file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private static Run rules(String... arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    ByteArrayOutputStream reported = new ByteArrayOutputStream();
    try {
      System.setOut(new PrintStream(written, true, UTF_8));
      System.setErr(new PrintStream(reported, true, UTF_8));
      int status =
          Main.run(Stream.concat(Stream.of("rules"), Stream.of(arguments)).toArray(String[]::new));
      return new Run(status, written.toString(UTF_8), reported.toString(UTF_8));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }
}
