package org.sqlib.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlib.bundle.Item.Revision;
import org.sqlib.json.Json;
import org.sqlib.rdf.RdfFormat;

/** Turns items into files, which {@link FolderReader} reads back as the same items. */
final class FolderLayout {
  /** At four bytes each, with a version and an extension, this fits every file system's names. */
  private static final int MAX_NAME_CHARACTERS = 58;

  private static final int MAX_FOLDER_DEPTH = 8;

  /** In lower case, as some file systems compare them. */
  private final Set<String> stemsInUse = new HashSet<>();

  FolderLayout(Collection<String> existingPaths) {
    for (String path : existingPaths) {
      stemsInUse.add(Tree.withoutExtension(path).toLowerCase(Locale.ROOT));
    }
  }

  /** Texts by path. An item that the folder has already keeps its file's name. */
  Map<String, String> files(Item item, Set<Integer> pinned, List<String> presentPaths) {
    FolderFile present =
        presentPaths.stream()
            .flatMap(path -> FolderFile.at(path).stream())
            .filter(file -> file.version() == Revision.UNNUMBERED)
            // Outside its kind's folder, a YAML file would not be read.
            .filter(file -> file.stem().startsWith(item.kind().folder() + "/") || hasText(item))
            .findFirst()
            .orElse(null);
    String stem = present == null ? freeStem(item) : present.stem();
    String impliedName =
        present == null ? stem.substring(item.kind().folder().length() + 1) : present.name();
    ObjectNode head = Json.object();
    if (!Tree.composed(impliedName).equals(item.name())) {
      head.put("name", item.name());
    }
    head.put("namesake", item.namesake()).setAll(item.definition());
    Map<String, String> files = new LinkedHashMap<>();
    add(files, item.kind(), stem, head, item.current().orElse(null), presentPaths);
    for (Revision version : item.versions()) {
      if (pinned.contains(version.number())) {
        add(
            files,
            item.kind(),
            stem + ".v" + version.number(),
            Json.object(),
            version,
            presentPaths);
      }
    }
    return files;
  }

  private static boolean hasText(Item item) {
    return item.current()
        .map(version -> version.content().has(item.kind().textField()))
        .orElse(false);
  }

  private static void add(
      Map<String, String> files,
      Kind kind,
      String stem,
      ObjectNode head,
      @Nullable Revision version,
      List<String> presentPaths) {
    ObjectNode metadata = head.deepCopy();
    metadata.put("comment", version == null ? null : version.comment());
    metadata = Fingerprint.withoutEmptyFields(metadata);
    if (version != null) {
      metadata.setAll(version.content());
    }
    JsonNode text = kind.textField() == null ? null : metadata.remove(kind.textField());
    if (text == null) {
      files.put(stem + FolderFile.YAML, Yaml.write(metadata));
    } else if (kind.takesHeader()) {
      String path =
          presentPaths.stream()
              .filter(
                  each -> Tree.withoutExtension(each).equals(stem) && !FolderFile.isMetadata(each))
              .findFirst()
              .orElse(stem + (kind == Kind.QUERY ? ".rq" : FolderFile.SRL));
      files.put(path, Header.join(metadata, Texts.normalise(text.asText())));
    } else {
      String mediaType = Objects.requireNonNull(metadata.remove("contentFormat")).asText();
      files.put(stem + RdfFormat.ofMediaType(mediaType).extension(), text.asText());
      if (!metadata.isEmpty()) {
        files.put(stem + FolderFile.YAML, Yaml.write(metadata));
      }
    }
  }

  private String freeStem(Item item) {
    String path =
        Arrays.stream(item.name().split("/", MAX_FOLDER_DEPTH))
            .map(FolderLayout::portable)
            .collect(Collectors.joining("/", item.kind().folder() + "/", ""));
    String stem = path;
    for (int number = 2; !stemsInUse.add(stem.toLowerCase(Locale.ROOT)); number++) {
      stem = path + "-" + number;
    }
    return stem;
  }

  /** Without a dot, a name cannot be hidden, lead upwards, or pass for a version or a file. */
  private static String portable(String segment) {
    String safe = Tree.composed(segment).replaceAll("[^\\p{L}\\p{N} _()+,=-]", "-").strip();
    int length = Math.min(safe.codePointCount(0, safe.length()), MAX_NAME_CHARACTERS);
    return safe.isEmpty() ? "-" : safe.substring(0, safe.offsetByCodePoints(0, length)).strip();
  }
}
