package org.sqlib.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.spi.kit.Prerequisites;

/** Whatever is typed into a folder gives findings, and never a crash. */
class DamagedFilesTest {
  private static final List<String> PIECES =
      List.of(
          "\n",
          "\n#+ ",
          " ",
          ": ",
          "- ",
          "[",
          "]",
          "{",
          "}",
          "null",
          "~",
          "*a",
          "&a ",
          "!!binary ",
          "? ",
          "'",
          "\"",
          "\t",
          "\0",
          "@1",
          ".inf",
          "1e999999999999",
          "\n---\n",
          "\ntags: 3\n",
          "\nprefixes: {a: }\n",
          " ?_x_iri ",
          " VALUES ",
          " MINUS ",
          " LIMIT ",
          "(",
          ")",
          ";");

  @Test
  void damageIsReported(@TempDir Path folder) throws IOException {
    PathUtils.copyDirectory(Prerequisites.checkout().resolve("examples/cities"), folder);
    List<String> files =
        List.of(
            "library.yml", "backends/cities.yml", "queries/by-country.rq", "tests/by-country.yml");
    Random random = new Random(7);
    int reported = 0;
    for (int round = 0; round < 600; round++) {
      Path file = folder.resolve(files.get(random.nextInt(files.size())));
      String whole = Files.readString(file);
      StringBuilder damaged = new StringBuilder(whole);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(damaged.length());
        damaged.replace(at, at + random.nextInt(12), PIECES.get(random.nextInt(PIECES.size())));
      }
      Files.writeString(file, damaged);

      Lint lint = new Lint();
      lint.folder(Folder.read(folder), "library.yml");
      Folder.readGrlc(folder);

      reported += lint.findings().isEmpty() ? 0 : 1;
      Files.writeString(file, whole);
    }
    assertThat(reported).isGreaterThan(300);
  }
}
