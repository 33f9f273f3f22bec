package org.sqlib.plugins;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.jena.sys.JenaSystem;
import org.sqlib.json.Json;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.OperatorConfigured;
import org.sqlib.spi.SqlibException;

/** The backend types that the folders of a plugins directory provide. Thread-safe once loaded. */
public final class Plugins implements AutoCloseable {
  private final List<PluginClassLoader> loaders = new ArrayList<>();
  private final Map<String, IsolatedProvider<?>> providers = new TreeMap<>();
  private final Map<String, Path> folderOfType = new TreeMap<>();

  private Plugins() {}

  /**
   * Loads every subfolder that is not hidden.
   *
   * @throws SqlibException naming the first plugin that is broken, incompatible or a duplicate
   */
  public static Plugins load(Path directory) {
    // Jena must not first start while a plugin's class loader is the thread's.
    JenaSystem.init();
    Plugins plugins = new Plugins();
    for (Path folder : foldersOf(directory)) {
      try {
        plugins.add(folder);
      } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError e) {
        plugins.close();
        throw PluginFolder.unusable(folder, e);
      }
    }
    return plugins;
  }

  /** In order of type. */
  public Collection<BackendProvider<?>> providers() {
    return Collections.unmodifiableCollection(providers.values());
  }

  public Optional<BackendProvider<?>> provider(String type) {
    return Optional.ofNullable(providers.get(type));
  }

  /**
   * Refuses a mistake in {@code plugins.settings}: a misspelt restriction would restrict nothing.
   */
  public void checkSettings(Map<String, JsonNode> settings) {
    List<OperatorConfigured> readers =
        providers.values().stream().flatMap(each -> each.operatorConfigured().stream()).toList();
    List<String> known = readers.stream().map(OperatorConfigured::section).distinct().toList();
    for (String section : settings.keySet()) {
      if (!known.contains(section)) {
        throw SqlibException.invalid(
            "No plugin reads plugins.settings." + section + ". The sections are " + known + ".");
      }
    }
    for (OperatorConfigured reader : readers) {
      JsonNode section = settings.get(reader.section());
      try {
        if (section != null && !section.isNull()) {
          Json.bind(section, reader.sectionType());
        }
      } catch (SqlibException e) {
        throw e.in("plugins.settings." + reader.section());
      }
    }
  }

  /** Close the backends first: their classes can no longer be loaded afterwards. */
  @Override
  public void close() {
    loaders.forEach(PluginClassLoader::release);
  }

  private void add(Path folder) throws IOException {
    PluginClassLoader loader = PluginFolder.open(folder);
    loaders.add(loader);
    for (IsolatedProvider<?> provider : PluginFolder.providers(loader)) {
      Path earlier = folderOfType.putIfAbsent(provider.type(), folder);
      if (earlier != null) {
        throw SqlibException.invalid(
            "the plugin '%s' already provides the backend type '%s'. Remove one of the two."
                .formatted(earlier.getFileName(), provider.type()));
      }
      providers.put(provider.type(), provider);
    }
  }

  private static List<Path> foldersOf(Path directory) {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .filter(entry -> Files.isDirectory(entry) || PluginFolder.isJar(entry))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw SqlibException.invalid(
          "The plugins directory " + directory + " cannot be read. Create it, or name another.");
    }
  }
}
