package org.sqlib.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds plugin jars with the JDK's own tools, as someone outside the project would. */
final class PluginJars {
  private PluginJars() {}

  /** The jar or folder that a class was loaded from. */
  static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static void compile(Path sources, List<Path> classPath, Path classes) throws IOException {
    String path =
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", path, "-d", classes.toString()));
    try (Stream<Path> files = Files.walk(sources)) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    }
    run("javac", arguments);
  }

  static void pack(Path jar, String manifest, Path... folders) throws IOException {
    Files.createDirectories(jar.getParent());
    Path manifestFile = Files.writeString(folders[0].resolveSibling("manifest.txt"), manifest);
    List<String> arguments =
        new ArrayList<>(List.of("-c", "-f", jar.toString(), "-m", manifestFile.toString()));
    for (Path folder : folders) {
      arguments.addAll(List.of("-C", folder.toString(), "."));
    }
    run("jar", arguments);
  }

  private static void run(String tool, List<String> arguments) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream printed = new PrintStream(output, true, UTF_8);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(printed, printed, arguments.toArray(String[]::new));
    assertThat(status).as(output.toString(UTF_8)).isZero();
  }
}
