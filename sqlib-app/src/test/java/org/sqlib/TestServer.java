package org.sqlib;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.database.TestDatabases;
import org.sqlib.server.ConfigurationFile;
import org.sqlib.server.Services;
import org.sqlib.server.SqlibApplication;
import org.sqlib.spi.kit.Prerequisites;

/** The whole server in this JVM, with the shipped configuration and plugins, on real PostgreSQL. */
public final class TestServer implements AutoCloseable {
  private static TestServer shared;

  private final Builder builder;
  private final SqlibApplication.Running running;

  private TestServer(Builder builder, SqlibApplication.Running running) {
    this.builder = builder;
    this.running = running;
  }

  /** One server with default settings for all the tests that need no more. Do not close it. */
  public static synchronized TestServer shared() {
    if (shared == null) {
      shared = builder().start();
    }
    return shared;
  }

  /** Stops the shared server while its database is still there. */
  public static final class Closer implements LauncherSessionListener {
    @Override
    public void launcherSessionClosed(LauncherSession session) {
      closeShared();
    }
  }

  private static synchronized void closeShared() {
    if (shared != null) {
      shared.close();
      shared = null;
    }
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Another server with the same settings and database. */
  public TestServer replica() {
    return builder.start();
  }

  public URI base() {
    return running.base();
  }

  public URI admin() {
    var connector = (ServerConnector) running.jetty().getConnectors()[1];
    return URI.create("http://127.0.0.1:" + connector.getLocalPort());
  }

  public Services services() {
    return running.services();
  }

  public Api api() {
    return new Api(base());
  }

  @Override
  public void close() {
    running.close();
  }

  /** Changes to the shipped configuration. */
  public static final class Builder {
    private final Map<String, String> variables =
        new HashMap<>(Map.of("HTTP_PORT", "0", "ADMIN_PORT", "0", "SQLIB_EXAMPLES", "false"));
    private final StringBuilder overlay = new StringBuilder();
    private boolean embedded;

    public Builder env(String name, String value) {
      variables.put(name, value);
      return this;
    }

    /** YAML that is merged over {@code config.yml}. */
    public Builder yaml(String settings) {
      overlay.append(settings).append('\n');
      return this;
    }

    /** Uses an embedded database of its own, which scratch backends and the examples need. */
    public Builder embeddedIn(Path dataDirectory) {
      embedded = true;
      return env("SQLIB_DATA_DIR", dataDirectory.toString());
    }

    public TestServer start() {
      if (!embedded && !variables.containsKey("SQLIB_DATABASE_URL")) {
        DatabaseSettings database = TestDatabases.create();
        env("SQLIB_DATABASE_URL", database.url());
        env("SQLIB_DATABASE_USER", database.user());
        env("SQLIB_DATABASE_PASSWORD", database.password());
      }
      System.setProperty("sqlib.home", Prerequisites.checkout().toString());
      try {
        Path file = writeConfiguration();
        try {
          return new TestServer(
              this, SqlibApplication.start(ConfigurationFile.read(file, variables)));
        } finally {
          Files.delete(file);
        }
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }

    private Path writeConfiguration() throws IOException {
      var yaml = new YAMLMapper();
      var settings =
          (ObjectNode) yaml.readTree(Prerequisites.checkout().resolve("config.yml").toFile());
      merge(settings, yaml.readTree("server: {shutdownGracePeriod: 0s}"));
      merge(settings, yaml.readTree(overlay.toString()));
      Path file = Files.createTempFile("sqlib-config", ".yml");
      yaml.writeValue(file.toFile(), settings);
      return file;
    }

    private static void merge(ObjectNode into, JsonNode changes) {
      for (var field : changes.properties()) {
        if (into.get(field.getKey()) instanceof ObjectNode section && field.getValue().isObject()) {
          merge(section, field.getValue());
        } else {
          into.set(field.getKey(), field.getValue());
        }
      }
    }
  }
}
