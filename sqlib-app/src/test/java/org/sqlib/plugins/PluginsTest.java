package org.sqlib.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlib.json.Json;
import org.sqlib.spi.Backend;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.GraphLoader;
import org.sqlib.spi.QueryResult;
import org.sqlib.spi.SqlibException;
import org.sqlib.spi.kit.Prerequisites;

class PluginsTest {
  private static final String PROBE =
      """
      import java.util.function.Consumer;
      import java.util.stream.Stream;
      import org.apache.jena.graph.NodeFactory;
      import org.apache.jena.riot.system.StreamRDF;
      import org.apache.jena.sparql.core.Quad;
      import org.sqlib.spi.*;

      public class Probe implements BackendProvider<Probe.Settings>, Backend, GraphLoader {
        public record Settings() {}
        public static class Other extends Probe { public String type() { return "other"; } }
        public static class Broken extends Probe {
          public Broken() { throw new IllegalStateException("no licence file"); }
        }
        static String loader() { return Thread.currentThread().getContextClassLoader().getName(); }
        public String type() { return "probe"; }
        public Class<Settings> settingsType() { return Settings.class; }
        public Backend open(Settings settings, BackendContext context) { return this; }
        public QueryResult query(BoundQuery query, RunContext run) {
          var quads = Stream.generate(() -> NodeFactory.createURI(loader()))
              .map(node -> Quad.create(node, node, node, node));
          return new QueryResult.Quads(quads.iterator(), () -> {});
        }
        public long load(String graph, Mode mode, Consumer<StreamRDF> source, RunContext run) {
          throw SqlibException.invalid("loading under " + loader());
        }
      }
      """;

  private static Path classes;

  @TempDir Path work;
  @TempDir Path directory;

  @BeforeAll
  static void compileProbe(@TempDir Path build) throws IOException {
    Files.writeString(build.resolve("Probe.java"), PROBE);
    classes = build.resolve("classes");
    List<Class<?>> needed =
        List.of(
            Backend.class,
            Quad.class,
            Node.class,
            Nullable.class,
            org.apache.jena.atlas.lib.Closeable.class);
    PluginJars.compile(build, needed.stream().map(PluginJars::locationOf).toList(), classes);
  }

  @Test
  void aPluginSeesOnlyTheSharedPackages() throws Exception {
    install("probe", "", classes, "Probe");
    try (Plugins plugins = Plugins.load(directory)) {
      ClassLoader loader = plugins.provider("probe").orElseThrow().settingsType().getClassLoader();
      for (Class<?> shared :
          List.of(Backend.class, Node.class, org.slf4j.Logger.class, Nullable.class)) {
        assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
      }
      for (Class<?> hidden :
          List.of(Plugins.class, com.fasterxml.jackson.core.JsonParser.class, Test.class)) {
        assertThatThrownBy(() -> loader.loadClass(hidden.getName()))
            .isInstanceOf(ClassNotFoundException.class);
      }
      assertThat(plugins.provider("absent")).isEmpty();
    }
  }

  @Test
  void resultsAndCapabilitiesRunUnderThePluginsClassLoader() throws IOException {
    install("acme", "Sqlib-Spi-Version: 1\n", classes, "Probe");
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (Plugins plugins = Plugins.load(directory);
        Backend backend = plugins.provider("probe").orElseThrow().open(null, null)) {
      var result = (QueryResult.Quads) backend.query(null, null);
      assertThat(result.quads().next().getSubject().getURI()).isEqualTo("acme");
      GraphLoader loader = backend.capability(GraphLoader.class).orElseThrow();
      assertThatThrownBy(() -> loader.load(null, GraphLoader.Mode.ADD, null, null))
          .isInstanceOf(SqlibException.class)
          .hasMessage("loading under acme");
      assertThat(backend.capability(Runnable.class)).isEmpty();
    }
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @Test
  void aPluginMayCarryTheOneItBuildsOn() throws IOException {
    install("probe", "", classes, "Probe");
    install("other", "", classes, "Probe\nProbe$Other");
    try (Plugins plugins = Plugins.load(directory)) {
      assertThat(plugins.providers())
          .extracting(BackendProvider::type)
          .containsExactly("other", "probe");
      assertThat(plugins.providers().stream().map(BackendProvider::settingsType).distinct())
          .hasSize(2);
    }
  }

  @Test
  void refusesADuplicate() throws IOException {
    install("probe", "", classes, "Probe");
    install("probe-old", "", classes, "Probe");
    assertRefused("'probe-old'", "'probe' already provides");
  }

  @Test
  void refusesAProviderThatCannotStart() throws IOException {
    install("acme", "", classes, "Probe$Broken");
    assertRefused("'acme'", "no licence file");
  }

  @Test
  void refusesAProviderThatIsNotThere() throws IOException {
    install("acme", "", classes, "Missing");
    assertRefused("'acme'", "Missing");
  }

  @Test
  void refusesAnotherSpiVersion() throws IOException {
    install("acme", "Sqlib-Spi-Version: 2\n", classes, "Probe");
    assertRefused("'acme'", "version 2 of the SPI");
  }

  @Test
  void refusesAProviderCompiledAgainstAnotherSpi() throws IOException {
    Path sources = Files.createDirectories(work.resolve("sources"));
    Files.writeString(
        sources.resolve("BackendProvider.java"),
        "package org.sqlib.spi; public interface BackendProvider<S> {}");
    Files.writeString(
        sources.resolve("Old.java"),
        "public class Old implements org.sqlib.spi.BackendProvider<String> {}");
    PluginJars.compile(sources, List.of(sources), work.resolve("old"));
    install("acme", "", work.resolve("old"), "Old");
    assertRefused("'acme'", "another version of the SPI");
  }

  @Test
  void refusesADamagedJar() throws IOException {
    Files.writeString(Files.createDirectory(directory.resolve("acme")).resolve("a.jar"), "<html>");
    assertRefused("'acme'", "a.jar is damaged");
  }

  @Test
  void refusesAFolderWithoutAProvider() throws IOException {
    Files.createDirectory(directory.resolve("acme"));
    assertRefused("'acme'", "META-INF/services");
  }

  @Test
  void refusesAJarOutsideAFolder() throws IOException {
    Files.writeString(directory.resolve("acme.jar"), "");
    assertRefused("'acme.jar'", "a folder of their own");
  }

  @Test
  void refusesAMisspeltSectionOrSetting() {
    try (Plugins bundled = Plugins.load(Prerequisites.checkout().resolve("plugins"))) {
      bundled.checkSettings(Map.of("remote", Json.parse("{\"allowedHosts\": []}")));
      assertThatThrownBy(() -> bundled.checkSettings(Map.of("remotes", Json.object())))
          .hasMessageContainingAll("plugins.settings.remotes", "[remote");
      assertThatThrownBy(
              () -> bundled.checkSettings(Map.of("remote", Json.parse("{\"allowHosts\": []}"))))
          .hasMessageContainingAll("plugins.settings.remote", "allowHosts", "allowedHosts");
    }
  }

  private void assertRefused(String... phrases) {
    assertThatThrownBy(() -> Plugins.load(directory))
        .isInstanceOf(SqlibException.class)
        .hasMessageContainingAll(phrases);
  }

  private void install(String folder, String manifest, Path compiled, String providers)
      throws IOException {
    Path resources = work.resolve(folder);
    Path services = Files.createDirectories(resources.resolve("META-INF/services"));
    Files.writeString(services.resolve(BackendProvider.class.getName()), providers);
    PluginJars.pack(directory.resolve(folder).resolve("plugin.jar"), manifest, resources, compiled);
  }
}
