package org.sqlib.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.backend.BackendDefinition;
import org.sqlib.backend.BackendTypes;
import org.sqlib.backend.Sources;
import org.sqlib.json.Json;
import org.sqlib.plugins.Plugins;
import org.sqlib.spi.Backend;
import picocli.CommandLine.Option;

/** What {@code sqlib query} runs on: one of the server's own backends, opened for one query. */
final class QuerySource {
  @Option(
      names = "--data",
      arity = "1..*",
      paramLabel = "FILE",
      description = "RDF files, known by their extensions; - is Turtle on standard input.")
  List<String> data = new ArrayList<>();

  @Option(names = "--endpoint", paramLabel = "URL", description = "A SPARQL endpoint.")
  @Nullable String endpoint;

  List<String> files() {
    return data;
  }

  Backend open(Plugins plugins) {
    BackendTypes types = new BackendTypes(plugins, Map.of(), false);
    ObjectNode config = Json.object();
    if (endpoint != null) {
      config.put("queryEndpoint", endpoint);
      return types
          .configure(BackendDefinition.of("--endpoint", "sparql-remote", config))
          .open(Sources.NONE);
    }
    ArrayNode sources = config.putArray("sources");
    data.forEach(file -> sources.addObject().put("dataGraphId", file));
    return types
        .configure(BackendDefinition.of("--data", "jena-memory", config))
        .open(Inputs::readRdf);
  }
}
