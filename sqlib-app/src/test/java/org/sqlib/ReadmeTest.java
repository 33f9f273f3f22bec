package org.sqlib;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sqlib.spi.kit.Prerequisites;

class ReadmeTest {
  private static final Path README = Prerequisites.checkout().resolve("README.md");

  @Test
  void theWalkthroughPrintsWhatItSays() throws IOException, InterruptedException {
    Prerequisites.program("curl");
    Prerequisites.program("jq");
    String walkthrough = Files.readString(README).split("## Walkthrough")[1].split("\n## ")[0];
    String script =
        blocks("sh", walkthrough).replace("localhost:3000", TestServer.shared().base().toString());

    Process bash =
        new ProcessBuilder(
                Prerequisites.program("bash").toString(), "-eo", "pipefail", "-c", script)
            .redirectErrorStream(true)
            .start();
    String printed = new String(bash.getInputStream().readAllBytes(), UTF_8);

    assertThat(printed).isNotEmpty().isEqualToNormalizingNewlines(blocks("text", walkthrough));
    assertThat(bash.waitFor()).isZero();
  }

  @Test
  void theManualListsEveryPage() throws IOException {
    List<String> linked =
        Pattern.compile("\\]\\(docs/([\\w-]+\\.md)")
            .matcher(Files.readString(README))
            .results()
            .map(link -> link.group(1))
            .toList();

    try (Stream<Path> files = Files.list(README.resolveSibling("docs"))) {
      assertThat(
              files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".md")))
          .hasSameElementsAs(linked);
    }
  }

  private static String blocks(String language, String markdown) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(markdown)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }
}
