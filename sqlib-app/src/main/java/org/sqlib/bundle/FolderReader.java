package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.json.Json;
import org.sqlib.rdf.RdfFormat;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/** Reads the folder format of docs/folders.md. It checks the layout, and not the texts. */
final class FolderReader {
  /** The metadata that is neither the head's nor the content's. */
  record Identity(@Nullable String name, @Nullable Integer namesake, @Nullable String comment) {
    static final List<String> FIELDS = List.of("name", "namesake", "comment");
  }

  /** A text, a YAML file, or both: one version with its metadata. */
  private record Part(Identity identity, ObjectNode head, Revision revision) {}

  private final Tree tree;
  private final List<String> problems = new ArrayList<>();
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final Map<String, List<String>> files = new LinkedHashMap<>();

  FolderReader(Tree tree) {
    this.tree = tree;
  }

  Folder read() throws IOException {
    ObjectNode library = library();
    for (List<FolderFile> group : byEntity().values()) {
      try {
        Item item = item(group);
        Item other = items.putIfAbsent(item.label(), item);
        if (other != null) {
          throw item.blame(
              SqlibException.invalid(other.file() + " is also the " + item.label() + "."));
        }
        files.put(item.label(), group.stream().map(FolderFile::path).toList());
      } catch (SqlibException e) {
        problems.add(e.detail());
      }
    }
    return new Folder(new Bundle(library, withTags(items.values())), problems, List.of(), files);
  }

  /** Adds the tags that are used but have no file. */
  static List<Item> withTags(Iterable<Item> items) {
    Map<String, Item> all = new LinkedHashMap<>();
    items.forEach(item -> all.put(item.label(), item));
    for (Item item : items) {
      for (JsonNode tag : item.definition().path("tags")) {
        Item implied = Item.unversioned(Kind.TAG, tag.asText(), Json.object(), item.file());
        all.putIfAbsent(implied.label(), implied);
      }
    }
    return List.copyOf(all.values());
  }

  private ObjectNode library() throws IOException {
    ObjectNode library = Json.object().put("name", tree.name());
    if (tree.has("library.yaml")) {
      problems.add(
          tree.show("library.yaml") + ": Rename this file to " + Folder.LIBRARY_FILE + ".");
    }
    if (tree.has(Folder.LIBRARY_FILE)) {
      try {
        library.setAll(LibraryFile.read(tree.read(Folder.LIBRARY_FILE)));
      } catch (SqlibException e) {
        SqlibException placed = Texts.at(tree.show(Folder.LIBRARY_FILE), e);
        if (e.code() == ErrorCode.UNSUPPORTED) {
          throw placed;
        }
        problems.add(placed.detail());
      }
    }
    return library.hasNonNull("slug") ? library : library.put("slug", Folder.slugOf(tree.name()));
  }

  private Map<String, List<FolderFile>> byEntity() throws IOException {
    Map<String, List<FolderFile>> groups = new LinkedHashMap<>();
    for (String path : tree.files()) {
      try {
        FolderFile.at(path)
            .ifPresent(
                file ->
                    groups
                        .computeIfAbsent(
                            Item.label(file.kind(), file.stem()), unused -> new ArrayList<>())
                        .add(file));
      } catch (SqlibException e) {
        problems.add(e.in(tree.show(path)).detail());
      }
    }
    return groups;
  }

  private Item item(List<FolderFile> group) throws IOException {
    // The current version comes last.
    Map<Integer, List<FolderFile>> byVersion =
        new TreeMap<>(
            Comparator.<Integer, Boolean>comparing(number -> number == Revision.UNNUMBERED)
                .thenComparing(Comparator.naturalOrder()));
    group.forEach(
        file -> byVersion.computeIfAbsent(file.version(), unused -> new ArrayList<>()).add(file));
    FolderFile first = group.get(0);
    if (!byVersion.containsKey(Revision.UNNUMBERED)) {
      throw SqlibException.invalid(
          "%s: This is named as an earlier version, so %s%s must hold the current one."
              .formatted(tree.show(first.path()), first.stem(), Tree.extension(first.path())));
    }
    List<Part> parts = new ArrayList<>();
    for (List<FolderFile> version : byVersion.values()) {
      parts.add(part(version));
    }
    Part current = parts.get(parts.size() - 1);
    return new Item(
        first.kind(),
        Objects.requireNonNullElse(current.identity().name(), first.name()),
        current.identity().namesake(),
        current.head(),
        parts.stream().map(Part::revision).filter(each -> !each.content().isEmpty()).toList(),
        current.revision().content().isEmpty() ? null : Revision.UNNUMBERED,
        current.revision().file());
  }

  private Part part(List<FolderFile> version) throws IOException {
    Kind kind = version.get(0).kind();
    ObjectNode metadata = Json.object();
    String shown = tree.show(version.get(0).path());
    int headerLines = 0;
    for (FolderFile file : version) {
      try {
        Header read = contentOf(file);
        read.metadata().forEachEntry((field, value) -> setOnce(metadata, field, value));
        if (!FolderFile.isMetadata(file.path())) {
          setOnce(
              metadata, Objects.requireNonNull(kind.textField()), metadata.textNode(read.text()));
          shown = tree.show(file.path());
          headerLines = read.lines();
        }
      } catch (SqlibException e) {
        throw Texts.at(tree.show(file.path()), e);
      }
    }
    Identity identity = identity(metadata, shown);
    ObjectNode head = Json.object();
    ObjectNode content = Json.object();
    metadata
        .remove(Identity.FIELDS)
        .forEachEntry(
            (field, value) -> (kind.isHeadField(field) ? head : content).set(field, value));
    int number = version.get(0).version();
    return new Part(
        identity,
        head,
        new Revision(number, content, identity.comment(), null, shown, headerLines));
  }

  private static Identity identity(ObjectNode metadata, String file) {
    try {
      return Json.bind(metadata.deepCopy().retain(Identity.FIELDS), Identity.class);
    } catch (SqlibException e) {
      throw e.in(file);
    }
  }

  private Header contentOf(FolderFile file) throws IOException {
    String text = tree.read(file.path());
    if (FolderFile.isMetadata(file.path())) {
      return new Header(Yaml.read(text), "", 0);
    }
    if (file.kind().takesHeader()) {
      return Header.split(text).requireAtTop();
    }
    String mediaType = RdfFormat.ofFileName(file.path()).orElseThrow().mediaType();
    return new Header(Json.object().put("contentFormat", mediaType), text, 0);
  }

  private static void setOnce(ObjectNode metadata, String field, JsonNode value) {
    if (metadata.replace(field, value) != null) {
      throw SqlibException.invalid(
          "Another file of this name also gives '" + field + "'. Rename or remove one.");
    }
  }
}
