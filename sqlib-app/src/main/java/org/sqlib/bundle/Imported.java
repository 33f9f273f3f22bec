package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlib.json.Json;
import org.sqlib.spi.SqlibException;

/** Gathers the queries of another program's folder. One file's failure does not stop the rest. */
final class Imported {
  interface Step {
    void run() throws IOException;
  }

  private final Tree tree;
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final List<String> problems = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  Imported(Tree tree) {
    this.tree = tree;
  }

  void attempt(String path, Step step) throws IOException {
    try {
      step.run();
    } catch (SqlibException e) {
      problems.add(Texts.at(tree.show(path), e).detail());
    }
  }

  void note(String path, String note) {
    notes.add(tree.show(path) + ": " + note);
  }

  /** An endpoint becomes a backend that is named by its URL. Defining one sends no request. */
  void add(
      String path, String name, ObjectNode head, ObjectNode content, @Nullable String endpoint) {
    Item query = Item.query(Tree.composed(name), head, content, tree.show(path));
    Item other = items.putIfAbsent(query.label(), query);
    if (other != null) {
      throw SqlibException.invalid(other.file() + " has the same name. Rename one.");
    }
    if (endpoint != null) {
      head.put(References.DEFAULT_BACKEND, endpoint);
      ObjectNode definition = Json.object().put("backendType", "sparql-remote");
      definition.putObject("config").put("queryEndpoint", endpoint);
      Item backend = Item.unversioned(Kind.BACKEND, endpoint, definition, tree.show(path));
      items.putIfAbsent(backend.label(), backend);
    }
  }

  Folder toFolder(Map<String, String> prefixes) {
    ObjectNode library =
        Json.object().put("name", tree.name()).put("slug", Folder.slugOf(tree.name()));
    library.set("prefixes", Json.tree(prefixes));
    return new Folder(
        new Bundle(library, FolderReader.withTags(items.values())), problems, notes, Map.of());
  }
}
