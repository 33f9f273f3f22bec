package org.sqlib.backend;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.system.StreamRDF;
import org.sqlib.json.Json;
import org.sqlib.json.Schemas;
import org.sqlib.plugins.Plugins;
import org.sqlib.spi.BackendContext;
import org.sqlib.spi.BackendProvider;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** The installed kinds of backend, and the operator's settings for them. */
public final class BackendTypes {
  /** A kind of backend as {@code GET /backend-types} shows it. */
  public record Type(String backendType, ObjectNode configSchema) {}

  private final Plugins plugins;
  private final Map<String, JsonNode> operatorSettings;
  private final boolean replicated;

  public BackendTypes(Plugins plugins, Map<String, JsonNode> operatorSettings, boolean replicated) {
    this.plugins = plugins;
    this.operatorSettings = operatorSettings;
    this.replicated = replicated;
  }

  public List<Type> describe() {
    return plugins.providers().stream()
        .map(provider -> new Type(provider.type(), Schemas.of(provider.settingsType())))
        .sorted(Comparator.comparing(Type::backendType))
        .toList();
  }

  /** False for a type whose plugin is not installed. */
  public boolean isConfined(String type) {
    return plugins.provider(type).filter(BackendProvider::isConfined).isPresent();
  }

  /** Reads a definition's {@code config} into its plugin's settings. */
  public ConfiguredBackend<?> configure(BackendDefinition definition) {
    return configure(provider(definition.backendType()), definition);
  }

  private <S> ConfiguredBackend<S> configure(
      BackendProvider<S> provider, BackendDefinition definition) {
    ObjectNode config = definition.config() == null ? Json.object() : definition.config();
    S settings;
    try {
      settings = Json.bind(config, provider.settingsType());
    } catch (SqlibException e) {
      throw e.in("config");
    }
    return new ConfiguredBackend<>(
        provider, settings, sources -> new Context(definition.name(), sources));
  }

  private BackendProvider<?> provider(String type) {
    return plugins
        .provider(type)
        .orElseThrow(
            () ->
                SqlibException.invalid(
                    "No plugin provides the backendType '%s'. Installed: %s."
                        .formatted(
                            type,
                            plugins.providers().stream().map(p -> p.type()).sorted().toList())));
  }

  private final class Context implements BackendContext {
    private final String name;
    private final Sources sources;

    Context(String name, Sources sources) {
      this.name = name;
      this.sources = sources;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public <T> Optional<T> operatorSettings(String section, Class<T> type) {
      try {
        return Optional.ofNullable(operatorSettings.get(section))
            .filter(json -> !json.isNull())
            .map(json -> Json.bind(json, type));
      } catch (SqlibException e) {
        throw new SqlibException(
            ErrorCode.UNAVAILABLE,
            "plugins.settings." + section + " in config.yml is wrong: " + e.detail());
      }
    }

    @Override
    public boolean isReplicated() {
      return replicated;
    }

    @Override
    public void readDataGraph(String id, StreamRDF sink) {
      sources.readDataGraph(id, sink);
    }

    @Override
    public void infer(String ruleSetId, Graph base, StreamRDF sink) {
      sources.infer(ruleSetId, base, sink);
    }
  }
}
