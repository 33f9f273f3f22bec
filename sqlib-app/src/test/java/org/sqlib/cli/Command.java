package org.sqlib.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.sqlib.spi.kit.Prerequisites;

/** What the {@code sqlib} command did, run in this JVM. */
record Command(int status, String out, String err) {
  static Command sqlib(Object... arguments) {
    return piped("", arguments);
  }

  static Command piped(String input, Object... arguments) {
    System.setProperty("sqlib.home", Prerequisites.checkout().toString());
    InputStream realIn = System.in;
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    try {
      System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
      System.setOut(new PrintStream(out, true, UTF_8));
      System.setErr(new PrintStream(err, true, UTF_8));
      int status = Main.run(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
      return new Command(status, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setIn(realIn);
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }

  /** In a process of its own, for what depends on the environment. */
  static Command spawned(Map<String, String> environment, Path scratch, Object... arguments)
      throws IOException, InterruptedException {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(line::add);
    Path out = scratch.resolve("out");
    Path err = scratch.resolve("err");
    ProcessBuilder process =
        new ProcessBuilder(line).redirectOutput(out.toFile()).redirectError(err.toFile());
    process.environment().remove("SQLIB_TOKEN");
    process.environment().putAll(environment);
    return new Command(process.start().waitFor(), Files.readString(out), Files.readString(err));
  }

  Command expect(int expected) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }

  static Path write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
