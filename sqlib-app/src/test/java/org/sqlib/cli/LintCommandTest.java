package org.sqlib.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sqlib.cli.Command.sqlib;
import static org.sqlib.cli.Command.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlib.bundle.Folder;
import org.sqlib.spi.kit.Prerequisites;

class LintCommandTest {
  @TempDir Path folder;

  @Test
  void theExamplesHaveNoErrors() throws IOException {
    try (Stream<Path> examples = Files.list(Prerequisites.checkout().resolve("examples"))) {
      List<Path> libraries = examples.filter(Folder::isLibrary).toList();
      assertThat(libraries).isNotEmpty().allSatisfy(library -> sqlib("lint", library).expect(0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      textBlock =
          """
          queries/a.rq      | #+ description: x~~ASK {~ ?s }                     | a.rq:4:5:
          queries/a.rq      | #+ tags: [a~#+ x: ]]~ASK {}                        | not valid YAML
          queries/a.rq      | #+ descripton: x~ASK {}                            | descripton
          queries/a.rq      | #+ tags: [&a x, *a]~ASK {}                         | aliases
          queries/a.rq      | #+ tool: {name: a, params: {x: {kind: iri}}}~ASK {} | has no slot
          queries/a.rq      | # Licence~#+ tags: [a]~ASK {}                      | a.rq:2:1: Move
          queries/a.v1.rq   | ASK {}                                             | earlier version
          data-graphs/a.ttl | <urn:a> <urn:b> .                                  | a.ttl:1:17:
          data-graphs/a.csv | a,b                                                | .ttl
          rule-sets/a.srl   | #+ tags: [a]~RULE { ?x <urn:p> ?y } WHERE {}       | a.srl:2:
          rule-sets/a.srl   | IMPORTS <other.srl>                                | no such rule set
          rule-sets/a.yml   | rules: [gone]                                      | no rule
          library.yml       | nmae: x                                            | nmae
          """)
  void namesTheFileAndTheFault(String file, String text, String finding) throws IOException {
    write(folder, file, text.replace("~", "\r\n"));

    assertThat(sqlib("lint", folder).expect(1).out()).contains(file, finding);
  }

  @Test
  void reportsEveryFileAndPassesOnWarnings() throws IOException {
    Path warned = write(folder, "w.rq", "SELECT * { VALUES ?unused { UNDEF } ?s ?p ?o } OFFSET 5");
    Path query = write(folder, "a.rq", "SELECT");
    Path rules = write(folder, "b.srl", "RULE");

    assertThat(sqlib("lint", warned).expect(0).out()).contains("w.rq: warning: ");
    assertThat(sqlib("lint", query, rules).expect(1).out()).contains("a.rq:1:", "b.srl:1:");
  }

  @Test
  void standardInputIsEitherLanguage() {
    Command.piped("ASK {}", "lint", "-").expect(0);
    Command.piped("RULE { ?a <urn:q> ?b } WHERE { ?a <urn:p> ?b }", "lint", "-").expect(0);
    assertThat(
            Command.piped("RULE { ?a <urn:q> ?free } WHERE { ?a <urn:p> ?b }", "lint", "-")
                .expect(1)
                .out())
        .contains("(standard input):1:", "?free");
  }

  @Test
  void anUnreadableLibraryFileIsNotBlamedOnTheQueries() throws IOException {
    write(folder, "library.yml", "prefixes:\n\tex: urn:ex:");
    write(folder, "a.rq", "ASK { ?s ex:p ?o }");

    assertThat(sqlib("lint", folder).expect(1).out()).contains("library.yml:2:").hasLineCount(1);
  }

  @Test
  void aLinkCannotLeadOutOfTheFolder() throws IOException {
    Path outside = write(folder, "private.rq", "ASK {}");
    Path library = Files.createDirectory(folder.resolve("library"));
    Files.createSymbolicLink(library.resolve("a.rq"), outside);

    assertThat(sqlib("lint", library).expect(1).out()).contains("outside the folder");
  }
}
