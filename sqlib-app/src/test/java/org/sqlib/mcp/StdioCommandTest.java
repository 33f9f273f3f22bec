package org.sqlib.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.database.TestDatabases;
import org.sqlib.json.Json;
import org.sqlib.server.StdioCommand;

class StdioCommandTest {
  private static Process start(Path data) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(StdioLauncher.command());
    builder.environment().put("SQLIB_DATA_DIR", data.toString());
    return builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  private static JsonNode call(Process copy, String tool, Object arguments) throws IOException {
    JsonNode request =
        WireClient.withMeta(WireClient.toolCall(tool, arguments), Revisions.STATELESS);
    copy.getOutputStream().write((request + "\n").getBytes(UTF_8));
    copy.getOutputStream().flush();
    return Json.parse(copy.inputReader(UTF_8).readLine()).at("/result/structuredContent");
  }

  private static void finish(Process copy) throws Exception {
    copy.getOutputStream().close();
    assertThat(copy.inputReader(UTF_8).readLine()).isNull();
    assertThat(copy.waitFor()).isZero();
  }

  @Test
  void itRefusesToStartWhenMcpIsSwitchedOff(@TempDir Path folder) throws IOException {
    Path configuration = Files.writeString(folder.resolve("config.yml"), "features: {mcp: false}");
    assertThatThrownBy(() -> StdioCommand.run(configuration))
        .hasMessageContaining("Set features.mcp");
  }

  @Test
  @Tag("slow")
  @Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void twoCopiesShareADatabaseThatStopsWithTheLast(@TempDir Path folder) throws Exception {
    Path data = TestDatabases.dataDirectory(folder);
    Process first = start(data);
    Process second = start(data);
    try {
      String id = call(first, "libraries_create", Map.of("name", "Zürich")).get("id").asText();
      assertThat(call(second, "libraries_get", Map.of("id", id)).path("name").asText())
          .isEqualTo("Zürich");
      finish(first);

      assertThat(call(second, "libraries_create", Map.of("name", "After")).has("id")).isTrue();
      assertThat(data).isDirectoryRecursivelyContaining("glob:**/postmaster.pid");
      finish(second);
      try (var files = Files.walk(data)) {
        assertThat(files).noneMatch(file -> file.endsWith("postmaster.pid"));
      }
    } finally {
      first.destroy();
      second.destroy();
    }
  }
}
