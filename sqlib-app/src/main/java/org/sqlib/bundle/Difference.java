package org.sqlib.bundle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a push would change, as a unified diff of the files that a pull would write. */
final class Difference {
  /** Comparing takes time that grows with the square of the length. */
  private static final int MAX_LINES = 5000;

  private static final int CONTEXT_LINES = 2;
  private static final int FILE_NAME_LINES = 2;

  private Difference() {}

  static String of(ObjectNode before, ObjectNode after) {
    return of(Yaml.write(before), Yaml.write(after));
  }

  static String of(Item before, Item after) {
    return of(text(before), text(after));
  }

  private static String text(Item item) {
    return String.join("\n", new FolderLayout(List.of()).files(item, Set.of(), List.of()).values());
  }

  private static String of(String before, String after) {
    List<String> old = before.lines().toList();
    List<String> now = after.lines().toList();
    if (old.size() + now.size() > 2 * MAX_LINES) {
      return "%d lines become %d, too many to compare".formatted(old.size(), now.size());
    }
    return UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, now), CONTEXT_LINES)
        .stream()
        .skip(FILE_NAME_LINES)
        .collect(Collectors.joining("\n"));
  }
}
