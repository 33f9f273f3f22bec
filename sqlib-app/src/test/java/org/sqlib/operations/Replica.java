package org.sqlib.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.sqlib.Api;
import org.sqlib.cli.Main;
import org.sqlib.database.TestDatabases;
import org.sqlib.spi.kit.Prerequisites;

/** {@code sqlib server} as a process of its own, with the shipped settings and a 512 MB heap. */
final class Replica implements AutoCloseable {
  static final String ADMIN_KEY = "an-administrator-key-only-for-these-tests";
  static final Map<String, String> SIGN_IN =
      Map.of("SQLIB_AUTH_MODE", "required", "SQLIB_ADMIN_KEY", ADMIN_KEY);

  private static final Pattern ADDRESS = Pattern.compile("REST +(\\S+)\n");

  private final Process process;
  private final Path output;
  private final Path log;

  /** Returns before the server is ready. {@code overlay} is YAML over {@code config.yml}. */
  Replica(Path parent, Map<String, String> variables, String overlay) throws IOException {
    Path home = Files.createTempDirectory(parent, "replica");
    var yaml = new YAMLMapper();
    yaml.configOverride(ArrayNode.class).setMergeable(false);
    JsonNode shipped = yaml.readTree(Prerequisites.checkout().resolve("config.yml").toFile());
    Path settings = home.resolve("config.yml");
    yaml.writeValue(settings.toFile(), yaml.readerForUpdating(shipped).readValue(overlay));
    output = home.resolve("output");
    log = home.resolve("log");
    ProcessBuilder command = sqlib(variables, "server", settings.toString());
    process = command.redirectOutput(output.toFile()).redirectError(log.toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  /** On an empty external database. */
  static Replica alone(Path parent, Map<String, String> variables, String overlay)
      throws IOException {
    return new Replica(
        parent, joined(Databases.variables(TestDatabases.create()), variables), overlay);
  }

  static Map<String, String> joined(Map<String, String> first, Map<String, String> second) {
    return ImmutableMap.<String, String>builder().putAll(first).putAll(second).buildKeepingLast();
  }

  private static ProcessBuilder sqlib(Map<String, String> variables, String... arguments) {
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            "-XX:+UseG1GC",
            "-XX:TieredStopAtLevel=1",
            // The product turns this error into a refusal where it can, which would hide it here.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-Dsqlib.home=" + Prerequisites.checkout(),
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    command.command().addAll(List.of(arguments));
    // A developer's own SQLIB_DATABASE_URL must not reach a server that is about to be killed.
    command.environment().keySet().retainAll(List.of("PATH", "LANG", "LC_ALL"));
    command
        .environment()
        .putAll(Map.of("HTTP_PORT", "0", "ADMIN_PORT", "0", "SQLIB_EXAMPLES", "false"));
    command.environment().putAll(variables);
    return command;
  }

  static ConditionFactory patiently() {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofMinutes(3));
  }

  /** Waits until the server is ready. */
  Api api() throws IOException {
    patiently().until(() -> !process.isAlive() || ADDRESS.matcher(Files.readString(output)).find());
    Matcher address = ADDRESS.matcher(Files.readString(output));
    assertThat(address.find()).as(log()).isTrue();
    return new Api(URI.create(address.group(1)));
  }

  boolean isAlive() {
    return process.isAlive();
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  void terminate() {
    process.destroy();
  }

  void awaitExit() {
    patiently().until(() -> !process.isAlive());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
