package org.sqlib.plugins;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Reads one plugin's folder, refusing at start-up what would otherwise fail on a later call. */
final class PluginFolder {
  private static final String SPI_VERSION_ATTRIBUTE = "Sqlib-Spi-Version";

  /** Raised whenever the SPI changes in a way that breaks compiled plugins. */
  private static final String SPI_VERSION = "1";

  private PluginFolder() {}

  static boolean isJar(Path file) {
    return file.getFileName().toString().endsWith(".jar");
  }

  static PluginClassLoader open(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw SqlibException.invalid(
          "a plugin's jars go in a folder of their own. Move it into one.");
    }
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path jar : files.filter(PluginFolder::isJar).sorted().toList()) {
        checkJar(jar);
        jars.add(jar.toUri().toURL());
      }
    }
    return new PluginClassLoader(folder.getFileName().toString(), jars);
  }

  /**
   * A plugin may build on another and carry its jar. So when one provider's type is the folder's
   * name, the folder provides that one alone.
   */
  static List<IsolatedProvider<?>> providers(PluginClassLoader loader) {
    List<IsolatedProvider<?>> found = new ArrayList<>();
    ClassLoader previous = loader.enter();
    try {
      for (BackendProvider<?> provider : ServiceLoader.load(BackendProvider.class, loader)) {
        checkProvider(provider);
        found.add(new IsolatedProvider<>(provider, loader));
      }
    } finally {
      PluginClassLoader.leave(previous);
    }
    if (found.isEmpty()) {
      throw SqlibException.invalid(
          "no jar in it lists a provider in META-INF/services/"
              + BackendProvider.class.getName()
              + ".");
    }
    var named = found.stream().filter(each -> each.type().equals(loader.getName())).toList();
    return named.isEmpty() ? found : named;
  }

  static SqlibException unusable(Path folder, Throwable failure) {
    String reason = failure instanceof SqlibException known ? known.detail() : describe(failure);
    return new SqlibException(
        ErrorCode.INVALID_INPUT,
        "The plugin '%s' in %s cannot be loaded: %s"
            .formatted(folder.getFileName(), folder.getParent(), reason),
        failure);
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure.toString() : failure + ", caused by " + describe(cause);
  }

  private static void checkJar(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      Manifest manifest = file.getManifest();
      String version =
          manifest == null ? null : manifest.getMainAttributes().getValue(SPI_VERSION_ATTRIBUTE);
      if (version != null && !version.strip().equals(SPI_VERSION)) {
        throw SqlibException.invalid(
            "%s was built for version %s of the SPI, and this sqlib has version %s. Rebuild it."
                .formatted(jar.getFileName(), version, SPI_VERSION));
      }
    } catch (ZipException e) {
      throw SqlibException.invalid(jar.getFileName() + " is damaged, or is not a jar.");
    }
  }

  private static void checkProvider(BackendProvider<?> provider) {
    for (Method method : provider.getClass().getMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        throw SqlibException.invalid(
            "%s lacks the method %s, so it was built for another version of the SPI. Rebuild it."
                .formatted(provider.getClass().getName(), method.getName()));
      }
    }
    if (!provider.type().matches("[a-z0-9][a-z0-9._-]*")) {
      throw SqlibException.invalid(
          "its type '" + provider.type() + "' must be a lower-case name such as 'my-store'.");
    }
    if (!provider.settingsType().isRecord()) {
      throw SqlibException.invalid(provider.settingsType().getName() + " must be a record.");
    }
  }
}
