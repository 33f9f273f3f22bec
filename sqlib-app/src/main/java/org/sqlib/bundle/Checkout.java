package org.sqlib.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.sqlib.json.Json;
import org.sqlib.spi.ErrorCode;
import org.sqlib.spi.SqlibException;

/**
 * A folder that is pulled from and pushed to one library on one server. It remembers how the two
 * stood when they last agreed, in a hidden folder that git ignores.
 */
public final class Checkout {
  /** Fingerprints by label. */
  record Agreement(Map<String, String> server, Map<String, String> folder) {}

  private final Tree tree;
  private final String stateFile;

  public Checkout(Path folder, String server, String slug) throws IOException {
    tree = new Tree(folder);
    String remote = Hashing.sha256().hashString(server + " " + slug, UTF_8).toString();
    stateFile = ".sqlib/" + remote.substring(0, 16) + ".json";
  }

  /** The server's fingerprints at the last pull or push from here. */
  public Optional<Map<String, String>> base() throws IOException {
    return agreement().map(Agreement::server);
  }

  /** Notes that this bundle, read from the folder, is now on the server. */
  public void pushed(Bundle read, PushReport report) throws IOException {
    remember(new Agreement(report.fingerprints(), Fingerprint.ofAll(read)));
  }

  /**
   * Writes what changed on the server, and returns a line for each file. Edits to what did not
   * change there stay. If both sides changed something, nothing is written, unless by force.
   */
  public List<String> pull(Bundle server, boolean force) throws IOException {
    Folder before = new FolderReader(tree).read();
    Agreement last = agreement().orElse(new Agreement(Map.of(), Map.of()));
    Map<String, String> theirs = Fingerprint.ofAll(server);
    Map<String, String> ours = Fingerprint.ofAll(before.whole());
    if (!tree.has(Folder.LIBRARY_FILE)) {
      ours.remove(Bundle.LIBRARY);
    }
    Set<String> taken = labelsToTake(theirs, ours, last, force);
    List<String> lines = write(server, before, taken, force);

    // What was left alone keeps its old fingerprint, so that it still counts as edited here.
    Map<String, String> folder = new HashMap<>(last.folder());
    Map<String, String> now = Fingerprint.ofAll(new FolderReader(tree).read().bundle());
    folder.keySet().removeAll(taken);
    now.forEach(
        (label, print) -> {
          if (taken.contains(label) || print.equals(theirs.get(label))) {
            folder.put(label, print);
          }
        });
    remember(new Agreement(theirs, folder));
    return lines;
  }

  private static Set<String> labelsToTake(
      Map<String, String> theirs, Map<String, String> ours, Agreement last, boolean force) {
    Set<String> labels = new TreeSet<>(theirs.keySet());
    labels.addAll(last.server().keySet());
    labels.removeIf(label -> Objects.equals(theirs.get(label), ours.get(label)));
    if (force) {
      return labels;
    }
    labels.removeIf(label -> Objects.equals(theirs.get(label), last.server().get(label)));
    List<String> conflicts =
        labels.stream()
            .filter(label -> ours.containsKey(label))
            .filter(label -> !Objects.equals(ours.get(label), last.folder().get(label)))
            .toList();
    if (!conflicts.isEmpty()) {
      throw conflict(conflicts);
    }
    return labels;
  }

  private List<String> write(Bundle server, Folder before, Set<String> taken, boolean force)
      throws IOException {
    Map<String, String> files = render(server, before, taken);
    Set<String> labels = server.labels();
    Set<String> obsolete = new TreeSet<>();
    for (String label : taken) {
      // Earlier versions are the folder's own affair for as long as their entity exists.
      boolean remains = labels.contains(label);
      before.files().getOrDefault(label, List.of()).stream()
          .filter(path -> !files.containsKey(path) && !(remains && isEarlierVersion(path)))
          .forEach(obsolete::add);
    }
    for (String path : List.copyOf(files.keySet())) {
      if (tree.has(path)
          && tree.read(path).equals(Texts.normalise(Objects.requireNonNull(files.get(path))))) {
        files.remove(path);
      } else if (tree.has(path) && isEarlierVersion(path) && !force) {
        throw conflict(List.of(tree.show(path)));
      }
    }
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, String> file : files.entrySet()) {
      tree.write(file.getKey(), file.getValue());
      lines.add("wrote " + tree.show(file.getKey()));
    }
    for (String path : obsolete) {
      tree.delete(path);
      lines.add("deleted " + tree.show(path));
    }
    return lines;
  }

  private static SqlibException conflict(List<String> changed) {
    return new SqlibException(
        ErrorCode.CONFLICT,
        "Pulling would overwrite changes in the folder to: %s. Commit them, pull with --force, and merge."
            .formatted(String.join(", ", changed)));
  }

  private Map<String, String> render(Bundle server, Folder before, Set<String> taken)
      throws IOException {
    Map<String, Item> items = Maps.uniqueIndex(server.items(), Item::label);
    Map<String, Set<Integer>> pins =
        References.pins(
            taken, items.keySet(), (label, numbers) -> Objects.requireNonNull(items.get(label)));
    Set<String> impliedTags = new HashSet<>();
    for (Item item : server.items()) {
      item.definition().path("tags").forEach(tag -> impliedTags.add(tag.asText()));
    }
    Map<String, String> files = new LinkedHashMap<>();
    if (taken.contains(Bundle.LIBRARY)) {
      files.put(Folder.LIBRARY_FILE, LibraryFile.write(server.library()));
    }
    FolderLayout layout = new FolderLayout(tree.files());
    for (Item item : server.items()) {
      List<String> present = before.files().getOrDefault(item.label(), List.of());
      Set<Integer> pinned = pins.getOrDefault(item.label(), Set.of());
      if (!taken.contains(item.label()) && (pinned.isEmpty() || present.isEmpty())) {
        continue;
      }
      boolean implied =
          item.kind() == Kind.TAG
              && item.namesake() == null
              && item.definition().isEmpty()
              && impliedTags.contains(item.name());
      Map<String, String> own = implied ? Map.of() : layout.files(item, pinned, present);
      own.forEach(
          (path, text) -> {
            if (taken.contains(item.label()) || isEarlierVersion(path)) {
              files.put(path, text);
            }
          });
    }
    return files;
  }

  private static boolean isEarlierVersion(String path) {
    return FolderFile.NUMBERED.matcher(Tree.withoutExtension(path)).matches();
  }

  private Optional<Agreement> agreement() throws IOException {
    try {
      return tree.has(stateFile)
          ? Optional.of(Json.bind(Json.parse(tree.read(stateFile)), Agreement.class))
          : Optional.empty();
    } catch (SqlibException e) {
      throw e.in(tree.show(stateFile));
    }
  }

  private void remember(Agreement agreement) throws IOException {
    tree.write(".sqlib/.gitignore", "*\n");
    tree.write(stateFile, Json.write(agreement));
  }
}
