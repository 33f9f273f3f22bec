package org.sqlib.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.Api;
import org.sqlib.ServerInItsOwnJvm;
import org.sqlib.TestServer;
import org.sqlib.spi.Backend;
import org.sqlib.spi.kit.Prerequisites;

/** Follows docs/plugins.md: builds the example against the SPI alone, and drops it in. */
class ExamplePluginTest {
  private static final Path EXAMPLE =
      Prerequisites.checkout().resolve("examples/backend-plugin/src/main");
  private static final Predicate<Path> TDB2 = named("jena-(tdb2|dboe).*");

  @TempDir Path home;

  @Test
  void theExampleKeepsItsDataOnDisk() throws IOException {
    Path folder = home.resolve("plugins/tdb2");
    List<Path> classPath = ServerInItsOwnJvm.classPath();
    Predicate<Path> spi =
        named("(jena|jspecify)-.*").or(PluginJars.locationOf(Backend.class)::equals);
    PluginJars.compile(
        EXAMPLE.resolve("java"), classPath.stream().filter(spi).toList(), home.resolve("classes"));
    PluginJars.pack(
        folder.resolve("tdb2.jar"),
        "Sqlib-Spi-Version: 1\n",
        home.resolve("classes"),
        EXAMPLE.resolve("resources"));
    for (Path library : classPath.stream().filter(TDB2.or(named("commons-.*"))).toList()) {
      Files.copy(library, folder.resolve(library.getFileName()));
    }
    String settings =
        "plugins: {directory: plugins, settings: {tdb2: {root: '%s'}}}".formatted(home);

    // The tests have TDB2 through Fuseki, and the application does not.
    try (var server =
        new ServerInItsOwnJvm(
            home, settings, TDB2.or(named("jena-fuseki.*")), "-XX:TieredStopAtLevel=1")) {
      Api api = server.api();
      assertThat(api.get("/backend-types").json().at("/items/0/configSchema/required/0").asText())
          .isEqualTo("database");
      String id =
          api.create(
              "/backends",
              Map.of(
                  "name",
                  "archive",
                  "backendType",
                  "tdb2",
                  "config",
                  Map.of("database", "archive")));
      Object insert = Map.of("backendId", id, "update", "INSERT DATA { <a:s> <a:p> 'kept' }");
      api.post("/update", insert).expect(200);

      api.put("/backends/" + id, Map.of("config", Map.of("database", "archive", "readOnly", true)))
          .expect(200);
      assertThat(
              api.post("/sparql", Map.of("backendId", id, "query", "SELECT ?o { ?s ?p ?o }"))
                  .column("o"))
          .containsExactly("kept");
      api.post("/update", insert).problem(400);
      assertThat(
              api.put("/backends/" + id, Map.of("config", Map.of("database", "../x"))).problem(400))
          .contains("letters");
    }
    assertThat(home.resolve("archive")).isDirectoryRecursivelyContaining("glob:**/SPO.dat");
  }

  @Test
  void aBrokenPluginStopsStartUpWithItsName() throws IOException {
    Files.writeString(
        Files.createDirectory(home.resolve("acme")).resolve("acme.jar"), "half a download");
    assertThatThrownBy(TestServer.builder().yaml("plugins: {directory: '" + home + "'}")::start)
        .hasMessageContaining("The plugin 'acme'");
  }

  private static Predicate<Path> named(String pattern) {
    return entry -> entry.getFileName().toString().matches(pattern);
  }
}
