package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.sparql.SparqlTemplate;
import org.sqlib.spi.SqlibException;

/** Reads a folder of grlc queries, each of which becomes a published tool. */
final class GrlcFolder {
  private static final String ENDPOINT_FILE = "endpoint.txt";
  private static final String NO_TRANSFORM =
      "The answer is the query's rows, which grlc's 'transform' would nest.";

  /** grlc sends a query as it is, and the usual stores know these without a declaration. */
  private static final Map<String, String> WELL_KNOWN_PREFIXES =
      Map.ofEntries(
          Map.entry("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"),
          Map.entry("rdfs", "http://www.w3.org/2000/01/rdf-schema#"),
          Map.entry("xsd", "http://www.w3.org/2001/XMLSchema#"),
          Map.entry("owl", "http://www.w3.org/2002/07/owl#"),
          Map.entry("skos", "http://www.w3.org/2004/02/skos/core#"),
          Map.entry("foaf", "http://xmlns.com/foaf/0.1/"),
          Map.entry("dc", "http://purl.org/dc/elements/1.1/"));

  private final Tree tree;
  private final Imported imported;

  GrlcFolder(Tree tree) {
    this.tree = tree;
    this.imported = new Imported(tree);
  }

  Folder read() throws IOException {
    List<String> paths =
        tree.files().stream()
            .filter(path -> Set.of(".rq", ".sparql").contains(Tree.extension(path)))
            .toList();
    Multiset<String> fileNames = HashMultiset.create(Lists.transform(paths, GrlcFolder::fileName));
    for (String path : paths) {
      // A tool's name has no folders, so they join it only to tell namesakes apart.
      String name =
          fileNames.count(fileName(path)) == 1 ? fileName(path) : Tree.withoutExtension(path);
      imported.attempt(path, () -> add(path, name.replaceAll("[^A-Za-z0-9_-]", "_")));
    }
    for (String path : tree.files()) {
      imported.attempt(path, () -> refuseOtherQueries(path));
    }
    return imported.toFolder(new TreeMap<>(WELL_KNOWN_PREFIXES));
  }

  /** grlc serves these too, so leaving them out must not go unnoticed. */
  private void refuseOtherQueries(String path) throws IOException {
    String extension = Tree.extension(path);
    if (extension.equals(".tpf")
        || (extension.equals(".json") && tree.read(path).contains("\"$where\""))) {
      throw SqlibException.invalid("Only SPARQL is imported. Write this query as a .rq file.");
    }
  }

  private static String fileName(String path) {
    return Tree.withoutExtension(path).substring(path.lastIndexOf('/') + 1);
  }

  private void add(String path, String toolName) throws IOException {
    String file = tree.read(path);
    ObjectNode decorators = decorators(path, file);

    int pageSize = decorators.path("pagination").asInt(0);
    if (decorators.hasNonNull("pagination") && pageSize < 1) {
      throw SqlibException.invalid("'pagination' must be the number of rows on a page.");
    }
    GrlcQuery query = GrlcQuery.of(file, WELL_KNOWN_PREFIXES, pageSize);
    String name = Tree.withoutExtension(path);
    String description =
        Stream.of(decorators.path("summary"), decorators.path("description"))
            .map(text -> text.asText("").strip())
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("\n\n"));
    ObjectNode head = Json.object().put("description", description.isEmpty() ? null : description);
    ArrayNode tags = head.putArray("tags");
    values(decorators.path("tags")).stream().distinct().forEach(tags::add);

    ObjectNode content = Json.object().put("queryString", query.template().text());
    ObjectNode tool = content.putObject("tool");
    tool.put("name", toolName);
    String purpose = description.isEmpty() ? "Runs the query " + name + "." : description;
    if (decorators.has("transform")) {
      // Its callers have to know too, and not only whoever imports it.
      imported.note(path, NO_TRANSFORM);
      purpose += "\n\n" + NO_TRANSFORM;
    }
    tool.put("description", purpose);
    tool.set("params", parameters(query, decorators));
    String endpoint = endpoint(path, decorators);
    if (decorators.hasNonNull("mime")) {
      imported.note(
          path,
          "With 'mime', the endpoint is an RDF file, which is not fetched. Load it as a data graph, and give the library a backend that is filled from it.");
      endpoint = null;
    }
    SqlibException objection = query.whyNotStandard();
    if (objection != null) {
      if (endpoint == null) {
        throw objection;
      }
      content
          .putObject("vendorSyntax")
          .put("backendId", endpoint)
          .put("readsOnly", query.onlyReads());
      String caution = query.onlyReads() ? "" : " It may write, so its tool counts as a write.";
      imported.note(path, "Kept in its store's dialect. " + objection.detail() + caution);
    }
    if (pageSize > 0 && query.template().outermostOffset().isPresent()) {
      tool.put("numberedPages", true);
    } else if (pageSize > 0) {
      imported.note(path, "'pagination' is not applied: there are no columns to order pages by.");
    }
    imported.add(path, name, head, content, endpoint);
  }

  /** For grlc, broken YAML is only a warning. */
  private ObjectNode decorators(String path, String file) {
    try {
      return Header.split(
              file.lines()
                  .filter(line -> line.startsWith(Header.MARK))
                  .collect(Collectors.joining("\n")))
          .metadata();
    } catch (SqlibException e) {
      imported.note(path, "The decorators are left out. " + e.detail());
      return Json.object();
    }
  }

  private static ObjectNode parameters(GrlcQuery query, ObjectNode decorators) {
    SparqlTemplate template = query.template();
    ObjectNode parameters = Json.object();
    for (GrlcParameter parameter : query.slots().parameters()) {
      ObjectNode described = parameter.describe(template.prefixes());
      // Left out, one that only a FILTER reads would give no rows at all.
      if (!parameter.required() && !template.needsValue(parameter.variable())) {
        described.put("required", false);
      }
      if (!template.isUpdate() && !query.slots().needsOneValue(parameter)) {
        described.put("list", true);
      }
      List<String> examples =
          Stream.of("defaults", "enumerate")
              .flatMap(key -> decorators.path(key).findValues(parameter.name()).stream())
              .flatMap(found -> values(found).stream())
              .distinct()
              .toList();
      if (!examples.isEmpty()) {
        described.set("examples", Json.tree(examples));
      }
      parameters.set(parameter.variable(), described);
    }
    return parameters;
  }

  private @Nullable String endpoint(String path, ObjectNode decorators) throws IOException {
    if (decorators.hasNonNull("endpoint")) {
      return decorators.get("endpoint").asText().strip();
    }
    for (int end = path.lastIndexOf('/'); ; end = path.lastIndexOf('/', end - 1)) {
      String file = path.substring(0, end + 1) + ENDPOINT_FILE;
      if (tree.has(file)) {
        return tree.read(file).strip().lines().findFirst().orElse(null);
      }
      if (end < 0) {
        return null;
      }
    }
  }

  private static List<String> values(JsonNode oneOrSeveral) {
    Stream<JsonNode> values =
        oneOrSeveral.isArray() ? oneOrSeveral.valueStream() : Stream.of(oneOrSeveral);
    return values.map(value -> value.asText("").strip()).filter(text -> !text.isEmpty()).toList();
  }
}
