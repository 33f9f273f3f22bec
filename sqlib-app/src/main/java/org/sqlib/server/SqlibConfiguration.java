package org.sqlib.server;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.dropwizard.core.Configuration;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.auth.AuthSettings;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.database.DatabaseSettings;
import org.sqlib.discovery.DiscoverySettings;
import org.sqlib.json.Json;
import org.sqlib.mcp.McpSettings;
import org.sqlib.spi.SqlibException;

/** What {@code config.yml} holds. A relative path starts at that file's folder. */
public final class SqlibConfiguration extends Configuration {
  record DatabaseSection(
      @Nullable String dataDirectory,
      @Nullable String url,
      @Nullable String user,
      @Nullable String password) {}

  record PluginSection(@Nullable String directory, @Nullable Map<String, JsonNode> settings) {}

  @JsonProperty @NotNull
  private DatabaseSection database = new DatabaseSection(null, null, null, null);

  @JsonProperty @NotNull private PluginSection plugins = new PluginSection(null, null);
  @JsonProperty @NotNull @Valid private Limits limits = new Limits();
  @JsonProperty @NotNull private AuthSettings auth = AuthSettings.DISABLED;
  @JsonProperty @NotNull private McpSettings mcp = McpSettings.DEFAULTS;
  @JsonProperty private @Nullable List<JsonNode> backends;
  @JsonProperty private @Nullable List<String> folders;
  @JsonProperty private @Nullable String allowedHosts;
  @JsonProperty private @Nullable String corsOrigins;
  @JsonProperty private boolean allowAnyoneOnTheNetwork;
  @JsonProperty @NotNull private Switches features = new Switches();
  @JsonProperty @NotNull @Valid private DiscoverySettings discovery = new DiscoverySettings();
  @JsonProperty private boolean examples = true;
  @JsonProperty private boolean jsonLogs;

  @JsonProperty
  @NotNull
  @Pattern(regexp = "backends-only|any")
  private String sparqlEndpoints = "backends-only";

  private Path folder = Path.of("");

  void locateAt(Path file) {
    folder = file.toAbsolutePath().resolveSibling(".").normalize();
  }

  public Path resolve(String path) {
    return folder.resolve(path).normalize();
  }

  public DatabaseSettings database() {
    return new DatabaseSettings(
        database.url(),
        database.user(),
        database.password(),
        resolve(Objects.requireNonNullElse(database.dataDirectory(), "data")));
  }

  /** Without a setting, the plugins that came with the program. */
  public Path pluginDirectory() {
    String directory = plugins.directory();
    return directory == null
        ? Path.of(System.getProperty("sqlib.home", folder.toString()), "plugins")
        : resolve(directory);
  }

  public Map<String, JsonNode> pluginSettings() {
    return Objects.requireNonNullElse(plugins.settings(), Map.of());
  }

  public Switches features() {
    return features;
  }

  public DiscoverySettings discovery() {
    return discovery;
  }

  public Limits limits() {
    return limits;
  }

  public AuthSettings auth() {
    return auth;
  }

  public McpSettings mcp() {
    return mcp;
  }

  public boolean loadsExamples() {
    return examples;
  }

  List<BackendDefinition> backends() {
    try {
      return backends == null
          ? List.of()
          : backends.stream().map(json -> Json.bind(json, BackendDefinition.class)).toList();
    } catch (SqlibException e) {
      throw e.in("'backends' in the configuration");
    }
  }

  List<String> folders() {
    return Objects.requireNonNullElse(folders, List.of());
  }

  Set<String> backendNames() {
    return backends().stream().map(BackendDefinition::name).collect(Collectors.toSet());
  }

  List<String> allowedHosts() {
    return split(allowedHosts);
  }

  List<String> corsOrigins() {
    return split(corsOrigins);
  }

  boolean logsJson() {
    return jsonLogs;
  }

  boolean allowsAnyoneOnTheNetwork() {
    return allowAnyoneOnTheNetwork;
  }

  boolean allowsBareEndpoints() {
    return sparqlEndpoints.equals("any");
  }

  private static List<String> split(@Nullable String commaSeparated) {
    return commaSeparated == null
        ? List.of()
        : Splitter.on(',').trimResults().omitEmptyStrings().splitToList(commaSeparated);
  }
}
