package org.sqlib.cli;

import com.codahale.metrics.MetricRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sqlib.access.Caller;
import org.sqlib.bundle.Bundle;
import org.sqlib.bundle.Bundles;
import org.sqlib.bundle.PushRequest;
import org.sqlib.json.Json;
import org.sqlib.operation.Call;
import org.sqlib.server.ConfigurationFile;
import org.sqlib.server.Services;
import org.sqlib.testing.TestReport;

/**
 * The server's own services, with no listener, on an embedded database in a temporary folder. It
 * reads no settings, so it can never touch a real database.
 */
final class ScratchServer implements AutoCloseable {
  private final Path folder;
  private @Nullable Services services;

  private ScratchServer() throws IOException {
    folder = Files.createTempDirectory("sqlib-test-");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  static TestReport test(Bundle library) throws IOException {
    try (ScratchServer server = new ScratchServer()) {
      Services services = server.start();
      Bundle alone = library.withSlug("test").standingAlone();
      services.shared(Bundles.class).push(Caller.LOCAL, PushRequest.of(alone));
      return (TestReport)
          services.operations().stream()
              .filter(operation -> operation.name().equals("tests_run"))
              .findAny()
              .orElseThrow()
              .invoke(Call.by(Caller.LOCAL), Json.object().put("libraryId", alone.slug()));
    }
  }

  private synchronized Services start() throws IOException {
    Path settings = Files.writeString(folder.resolve("config.yml"), "examples: false\n");
    services = Services.start(ConfigurationFile.read(settings, Map.of()), new MetricRegistry());
    return services;
  }

  @Override
  public synchronized void close() {
    if (services != null) {
      services.close();
      services = null;
    }
    try {
      if (Files.exists(folder)) {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
