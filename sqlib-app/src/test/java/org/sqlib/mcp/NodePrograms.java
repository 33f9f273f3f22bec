package org.sqlib.mcp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.sqlib.spi.kit.Prerequisites;

/** Runs the official Node programs of src/test/node, installing them when first needed. */
public final class NodePrograms {
  private static final Path FOLDER = Prerequisites.checkout().resolve("sqlib-app/src/test/node");

  private NodePrograms() {}

  public static void requireVersion(int major) throws Exception {
    String version = execute(List.of(node(), "-p", "parseInt(process.versions.node)"), Map.of());
    Prerequisites.require(
        Integer.parseInt(version.strip()) >= major, "node on the PATH is older than " + major);
  }

  /** The standard output of a script that must succeed. */
  public static String run(String script, List<String> arguments, Map<String, String> environment)
      throws Exception {
    install();
    List<String> command = new ArrayList<>(List.of(node(), script));
    command.addAll(arguments);
    return execute(command, environment);
  }

  private static String node() {
    return Prerequisites.program("node").toString();
  }

  private static synchronized void install() throws Exception {
    Path lock = FOLDER.resolve("package-lock.json");
    Path installed = FOLDER.resolve("node_modules/.installed-lock.json");
    if (Files.notExists(installed) || Files.mismatch(lock, installed) >= 0) {
      String npm = Prerequisites.program("npm").toString();
      execute(List.of(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"), Map.of());
      Files.copy(lock, installed);
    }
  }

  private static String execute(List<String> command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("node", ".out");
    Path err = Files.createTempFile("node", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(FOLDER.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      String report = command + "\n" + Files.readString(out) + Files.readString(err);
      assertTrue(ended, report);
      assertEquals(0, process.exitValue(), report);
      return Files.readString(out);
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
