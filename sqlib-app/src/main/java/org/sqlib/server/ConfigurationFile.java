package org.sqlib.server;

import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.dropwizard.configuration.ConfigurationException;
import io.dropwizard.configuration.FileConfigurationSourceProvider;
import io.dropwizard.configuration.YamlConfigurationFactory;
import io.dropwizard.core.server.ServerFactory;
import io.dropwizard.jackson.Jackson;
import io.dropwizard.jersey.validation.Validators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlib.spi.SqlibException;

/**
 * Reads {@code config.yml}. Variables are put into values after the YAML is parsed, so a password
 * may hold any character.
 */
public final class ConfigurationFile extends YamlConfigurationFactory<SqlibConfiguration> {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?::-([^}]*))?}");

  private final Map<String, String> variables;

  private ConfigurationFile(Map<String, String> variables) {
    super(SqlibConfiguration.class, Validators.newValidator(), strictMapper(), "dw");
    this.variables = variables;
  }

  public static SqlibConfiguration read(Path file, Map<String, String> variables) {
    if (!Files.isRegularFile(file)) {
      throw SqlibException.invalid("There is no configuration file at " + file + ".");
    }
    try {
      SqlibConfiguration configuration =
          new ConfigurationFile(variables)
              .build(new FileConfigurationSourceProvider(), file.toString());
      configuration.locateAt(file);
      if (configuration.logsJson()) {
        JsonLogs.applyTo(configuration.getLoggingFactory());
      }
      return configuration;
    } catch (IOException | ConfigurationException e) {
      throw SqlibException.invalid(String.valueOf(e.getMessage()).strip());
    }
  }

  private static ObjectMapper strictMapper() {
    return Jackson.newObjectMapper()
        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .addMixIn(ServerFactory.class, SqlibServerFactory.AsDefault.class)
        .addHandler(new Booleans());
  }

  /** Reads the spellings of true and false that people put in environment variables. */
  private static final class Booleans extends DeserializationProblemHandler {
    @Override
    public Object handleWeirdStringValue(
        DeserializationContext context, Class<?> type, String value, String reason) {
      if (type != Boolean.class && type != boolean.class) {
        return NOT_HANDLED;
      }
      return switch (value) {
        case "1", "on", "yes" -> true;
        case "0", "off", "no" -> false;
        default -> NOT_HANDLED;
      };
    }
  }

  @Override
  protected SqlibConfiguration build(JsonNode node, String path)
      throws IOException, ConfigurationException {
    return super.build(substituted(node), path);
  }

  private JsonNode substituted(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(substituted(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int at = 0; at < array.size(); at++) {
        array.set(at, substituted(array.get(at)));
      }
    } else if (node.isTextual()) {
      return TextNode.valueOf(
          VARIABLE
              .matcher(node.textValue())
              .replaceAll(use -> Matcher.quoteReplacement(valueOf(use))));
    }
    return node;
  }

  /** As in a shell, an empty variable takes the default too. */
  private String valueOf(MatchResult use) {
    String value = variables.getOrDefault(use.group(1), "");
    if (value.isEmpty() && use.group(2) == null) {
      throw SqlibException.invalid(
          "The configuration needs the environment variable " + use.group(1) + ".");
    }
    return value.isEmpty() ? use.group(2) : value;
  }
}
