package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFLib;
import org.apache.jena.sparql.graph.GraphFactory;
import org.sqlib.json.Json;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.rdf.RdfReader;
import org.sqlib.spi.SqlibException;

/** Reads queries that are described in Turtle with SHACL's terms, as SIB's sparql-examples are. */
final class SparqlExamplesFolder {
  private static final String SHACL = "http://www.w3.org/ns/shacl#";
  private static final String COMMENT = "http://www.w3.org/2000/01/rdf-schema#comment";
  private static final List<String> TEXTS =
      List.of(
          SHACL + "select",
          SHACL + "ask",
          SHACL + "construct",
          SHACL + "update",
          "https://purl.expasy.org/sparql-examples/ontology#describe");

  private final Tree tree;
  private final Imported imported;

  /** By the folder of the file that declares them. */
  private final Map<String, Map<String, String>> prefixes = new TreeMap<>();

  SparqlExamplesFolder(Tree tree) {
    this.tree = tree;
    this.imported = new Imported(tree);
  }

  Folder read() throws IOException {
    Map<String, Graph> graphs = new TreeMap<>();
    for (String path : tree.files()) {
      if (Tree.extension(path).equals(".ttl")) {
        imported.attempt(path, () -> graphs.put(path, parse(path)));
      }
    }
    graphs.forEach(this::notePrefixes);
    Map<String, String> shared = new TreeMap<>();
    prefixes.values().forEach(declared -> declared.forEach(shared::putIfAbsent));
    for (Map.Entry<String, Graph> file : graphs.entrySet()) {
      imported.attempt(file.getKey(), () -> addQueries(file.getKey(), file.getValue(), shared));
    }
    return imported.toFolder(shared);
  }

  private Graph parse(String path) throws IOException {
    Graph graph = GraphFactory.createDefaultGraph();
    var bytes = new ByteArrayInputStream(tree.read(path).getBytes(UTF_8));
    RdfReader.read(bytes, RdfFormat.TURTLE, StreamRDFLib.graph(graph));
    return graph;
  }

  private void notePrefixes(String path, Graph graph) {
    for (Triple prefix : find(graph, Node.ANY, SHACL + "prefix")) {
      for (String namespace : values(graph, prefix.getSubject(), SHACL + "namespace")) {
        prefixes
            .computeIfAbsent(
                path.substring(0, path.lastIndexOf('/') + 1), unused -> new TreeMap<>())
            .put(text(prefix.getObject()), namespace);
      }
    }
  }

  private void addQueries(String path, Graph graph, Map<String, String> shared) {
    List<Triple> texts = new ArrayList<>();
    TEXTS.forEach(property -> texts.addAll(find(graph, Node.ANY, property)));
    if (texts.isEmpty() && find(graph, Node.ANY, SHACL + "prefix").isEmpty()) {
      throw SqlibException.invalid(
          "There is no sh:select, sh:ask, sh:construct or spex:describe in this file.");
    }
    for (int index = 0; index < texts.size(); index++) {
      Node example = texts.get(index).getSubject();
      ObjectNode head = Json.object();
      List<String> comments = values(graph, example, COMMENT);
      if (!comments.isEmpty()) {
        head.put("description", String.join("\n\n", comments));
      }
      ArrayNode tags = head.putArray("tags");
      schema(graph, example, "keywords").forEach(tags::add);
      ObjectNode content = Json.object().put("queryString", text(texts.get(index).getObject()));
      Map<String, String> overrides = prefixesFor(path);
      overrides.entrySet().removeAll(shared.entrySet());
      if (!overrides.isEmpty()) {
        content.set("prefixes", Json.tree(overrides));
      }
      imported.add(
          path,
          Tree.withoutExtension(path) + (texts.size() == 1 ? "" : "/" + (index + 1)),
          head,
          content,
          schema(graph, example, "target").stream().findFirst().orElse(null));
    }
  }

  /** The nearest folder's declaration of a prefix wins. */
  private Map<String, String> prefixesFor(String path) {
    Map<String, String> inScope = new HashMap<>();
    prefixes.forEach(
        (folder, declared) -> {
          if (path.startsWith(folder)) {
            inScope.putAll(declared);
          }
        });
    return inScope;
  }

  private static List<String> schema(Graph graph, Node subject, String name) {
    List<String> values = new ArrayList<>(values(graph, subject, "https://schema.org/" + name));
    values.addAll(values(graph, subject, "http://schema.org/" + name));
    return values;
  }

  private static List<String> values(Graph graph, Node subject, String property) {
    return find(graph, subject, property).stream()
        .map(triple -> text(triple.getObject()).strip())
        .filter(value -> !value.isEmpty())
        .distinct()
        .toList();
  }

  /** Sorted, so that a second import finds nothing changed. */
  private static List<Triple> find(Graph graph, Node subject, String property) {
    return graph.stream(subject, NodeFactory.createURI(property), Node.ANY)
        .sorted(Comparator.comparing(triple -> text(triple.getObject())))
        .toList();
  }

  private static String text(Node node) {
    return node.isLiteral() ? node.getLiteralLexicalForm() : node.isURI() ? node.getURI() : "";
  }
}
