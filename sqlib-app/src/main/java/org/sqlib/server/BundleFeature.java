package org.sqlib.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlib.access.Caller;
import org.sqlib.access.Grants;
import org.sqlib.auth.AuthMode;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.Bundles;
import org.sqlib.bundle.Folder;
import org.sqlib.bundle.PushRequest;
import org.sqlib.bundle.Shelves;
import org.sqlib.query.QueryContent;
import org.sqlib.query.QueryKind;
import org.sqlib.spi.SqlibException;

/** Push, export and import, and the folders that are loaded at start-up. */
final class BundleFeature implements Feature {
  private static final Logger LOG = LoggerFactory.getLogger(BundleFeature.class);
  private static final Caller START_UP = new Caller("start-up", Map.of(), Grants.ALL, false);
  private static final String EXAMPLE_LIBRARY = "cities";
  private static final String EXAMPLE_TOOL = "by-country";

  @Override
  public void install(Services services) {
    Bundles bundles =
        new Bundles(
            new Shelves(
                services.store,
                services.lookup,
                services.entities,
                services.versions,
                services.payloads,
                services.kinds()));
    services.share(Bundles.class, bundles);
    services.add(bundles.operations());
  }

  @Override
  public void start(Services services) {
    Bundles bundles = services.shared(Bundles.class);
    if (services.configuration.loadsExamples() && services.database().isEmbedded()) {
      bundles.offer(START_UP, BundleFeature::examples);
    }
    for (String name : services.configuration.folders()) {
      Path folder = services.configuration.resolve(name);
      try {
        bundles.push(START_UP, PushRequest.of(read(folder)));
      } catch (SqlibException e) {
        // Somebody's edit through the API must neither be lost nor keep the server from starting.
        if (!e.fields().containsKey("conflicts")) {
          throw e.in("The folder '" + name + "' in config.yml");
        }
        LOG.warn("{} was not loaded. {}", folder, e.detail());
      }
    }
  }

  @Override
  public List<String> announce(Services services, URI base) {
    if (!services.configuration.features().rest || !hasExampleTool(services)) {
      return List.of();
    }
    boolean needsToken = services.configuration.auth().mode() == AuthMode.REQUIRED;
    return List.of(
        "  Try       curl %s'%s/tools/%s/%s?country=France'"
            .formatted(
                needsToken ? "-H \"Authorization: Bearer $SQLIB_TOKEN\" " : "",
                base,
                EXAMPLE_LIBRARY,
                EXAMPLE_TOOL));
  }

  private static boolean hasExampleTool(Services services) {
    return services.store.entity(EXAMPLE_LIBRARY).stream()
        .flatMap(
            library ->
                services.store.currentVersions(library.id(), QueryKind.NAMING.kind()).stream())
        .map(version -> version.contentAs(QueryContent.class).tool())
        .anyMatch(tool -> tool != null && tool.name().equals(EXAMPLE_TOOL));
  }

  private static List<Bundle> examples() {
    Path examples = Path.of(System.getProperty("sqlib.home", "."), "examples");
    if (!Files.isDirectory(examples)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(examples)) {
      return folders.filter(Folder::isLibrary).sorted().map(BundleFeature::read).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Bundle read(Path folder) {
    try {
      return Folder.read(folder).whole();
    } catch (IOException e) {
      throw SqlibException.invalid("Cannot read " + folder + ": " + e);
    }
  }
}
