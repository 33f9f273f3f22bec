package org.sqlib.srl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.kit.Prerequisites;
import org.sqlib.srl.analysis.Analysis;
import org.sqlib.srl.analysis.Issue;
import org.sqlib.srl.syntax.Document;
import org.sqlib.srl.syntax.SrlFormatter;
import org.sqlib.srl.syntax.SrlParser;

/** Damages rule sets at random. -Dsrl.mutations=N tries more. */
class FuzzTest {
  private static final int MUTATIONS = Integer.getInteger("srl.mutations", 5000);
  private static final List<String> PIECES =
      List.of(
          ("{ } ( ) [ ] << >> <<( )>> {| |} ~ . ; , ^ / ^^ := = < > ! - + * && \" ' \"\"\" \\ \\u12 @en @en--ltr @ # \n \r _:b ? ?v1 :"
                  + " a 1 1e .5 % 😀 <rel> <:> <//[> RULE WHERE DATA NOT GROUND GROUP BY SET FILTER BIND AS EXISTS IF THEN IN STR( BASE #note\n")
              .split(" "));

  @Test
  void randomProgramsSurviveDamage() {
    fuzz(
        IntStream.range(0, 50)
            .mapToObj(
                seed ->
                    "PREFIX : <http://example/>\n" + new RandomPrograms(seed, true).strata().get(0))
            .toList());
  }

  @Test
  void theW3cTestsSurviveDamage() throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Prerequisites.sharedData("w3c-srl"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".srl")).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    texts.forEach(FuzzTest::check);
    fuzz(texts);
  }

  private static void fuzz(List<String> originals) {
    Random random = new Random(1);
    int parsed = 0;
    for (int round = 0; round < MUTATIONS; round++) {
      StringBuilder text = new StringBuilder(originals.get(random.nextInt(originals.size())));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        int end = Math.min(text.length(), at + (random.nextBoolean() ? 0 : random.nextInt(6)));
        text.replace(
            at, end, random.nextInt(4) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
      }
      try {
        parsed += check(text.toString()) ? 1 : 0;
      } catch (RuntimeException e) {
        throw new AssertionError(text.toString(), e);
      }
    }
    assertThat(parsed).isBetween(MUTATIONS / 20, MUTATIONS / 2);
  }

  /** Any text gets issues that point into it; one that parses formats, and a valid one runs. */
  private static boolean check(String text) {
    Analysis analysis = Analysis.of(text);
    String[] lines = text.split("\r\n|[\r\n]", -1);
    for (Issue issue : analysis.issues()) {
      assertThat(issue.line()).as(text).isBetween(1, lines.length);
      assertThat(issue.column()).as(text).isBetween(1, lines[issue.line() - 1].length() + 1);
      if (issue.fix() != null) {
        assertThat(issue.fix().applyTo(text)).isNotEqualTo(text);
      }
    }
    if (!analysis.passes(Issue.Stage.SYNTAX)) {
      return false;
    }
    String formatted = SrlFormatter.format(text);
    assertThat(SrlFormatter.format(formatted)).as(text).isEqualTo(formatted);
    assertThat(formatted.replaceAll("\\s", "")).isEqualToIgnoringCase(text.replaceAll("\\s", ""));
    assertThat(meaning(formatted)).isEqualTo(meaning(text));
    if (analysis.isValid()) {
      Srl.infer(analysis.program(), Srl.graph(":a :p0 :b, 1 ; :q0 :a ."));
    }
    return true;
  }

  private static String meaning(String text) {
    Document document = SrlParser.parse(text, null);
    return (document.rules() + " " + document.data())
        .replaceAll("position=line \\d+|_:[0-9a-f]{8,}", "");
  }
}
